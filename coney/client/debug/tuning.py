"""The tunables as settings, so that they are saved in `config/settings.ini` and can be given with `--set`."""

from coney.client.setting import Setting
from coney.sim.tunables import TUNABLES

TUNING = {
    name: Setting(f"Tuning/{name.title().replace('_', '')}", each.default, "", each.low, each.high, each.step)
    for name, each in TUNABLES.items()
}
