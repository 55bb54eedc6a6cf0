from coney.assets.store import ANIM_SET
from coney.client.animator import Animator
from coney.client.motion import IDLE
from coney.net.picture import Picture
from tests.support.network import store


class Sets(list):
    def __getitem__(self, number):
        self.asked = {*getattr(self, "asked", ()), number}
        return super().__getitem__(number)


def test_only_the_sets_in_use_are_loaded_and_a_later_one_is_taken_up():
    sets, in_use, picture = Sets([store().get(ANIM_SET, "builtin")] * 53), [40], Picture.new()
    animator = Animator(sets, in_use)
    assert sets.asked == {40}
    in_use.append(7)
    for entity, number in enumerate((7, 40, 52)):
        seen = picture.entities[entity].seen
        seen.generation, seen.anim_set, seen.anim = 1, number, IDLE
    animator.follow(picture, 0)
    assert sets.asked == {7, 40}
    late, first, unknown = animator.tracks.entities["main_clip"][:3]
    assert late == first != 0
    assert unknown == 0
