"""Real play, with every frame drawn from beside the player, at 60 frames a second."""

import numpy as np

from coney.assets.skeleton import Bone
from coney.client.game import Game
from coney.client.input.script import InputScript
from coney.client.render.scene import View
from coney.client.staging import stage_of
from coney.net.games import play_alone
from coney.net.handshake import Identity
from tests.support.network import match, store

FPS = 60


class Filmed:
    def __init__(self, renderer, level, **options):
        self.match, self.renderer = match(level, **options), renderer
        self.game = Game(play_alone(self.match, store(), Identity("Player")), online=False)
        self.camera = (4.5, 0, 1.3)  # from the player's feet
        self._script = InputScript("")
        while not self.game.session.playing:
            self.game.advance(1 / FPS, None)
        renderer.load(stage_of(self.game, store()))

    def begin(self, position, script):
        """Stand the player there, facing +y with the follow camera behind him, and start a pad's script."""
        self._script = InputScript("")
        self.film(1.2, drawn=False)
        self.match.simulation.teleport(self.game.session.own_id, position, 0)
        self.film(0.2)
        self.game.camera.steer(-self.game.camera.follow.shots[1].yaw, 0, by_mouse=True)
        self._script = InputScript(script.replace("; ", "\n"))

    def film(self, seconds, drawn=True):
        """The player's joints in the world, as (frames, bones, 3)."""
        game, frames = self.game, []
        for _ in range(round(seconds * FPS)):
            game.advance(1 / FPS, self._script.next_pad)
            if drawn:
                game.look()
                view = View(tuple(np.add(game.place, self.camera)), tuple(np.add(game.place, (0, 0, 1.2))), 50)
                self.renderer.draw(game.picture, view, game.seconds)
                frames.append(self.renderer.joints[game.picture.own].copy())
        return np.array(frames)


def speeds(joints, bone=Bone.HIPS):
    return FPS * np.linalg.norm(np.diff(joints[:, bone], axis=0), axis=1)
