"""Keeps the figures and models of a level on the GPU, loading each when a picture first shows it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coney.assets.skeleton import normalised
from coney.assets.store import FIGURE, MODEL, AssetStore
from coney.assets.tables import Fit
from coney.assets.types import BONES, CAR_FORMS, CAR_PARTS, DENTED, Figure, Floats, Mesh, Model, Part
from coney.client.animator import Animator
from coney.client.render.batches import Batches, Pass, opacity_of
from coney.client.render.culling import Sight
from coney.client.render.gpu import Buffer, Gpu, GrowingBuffer, Unit, gl
from coney.client.render.lighting import Lighting
from coney.client.render.placing import (
    FIRST_SPINNER_LOOK,
    MAX_PARTS,
    OWN_LOOK,
    ROWS_AN_ACTOR,
    VERTEX_BITS,
    Body,
    Cast,
    Drawing,
    Look,
    Piece,
    Spin,
    missing_look,
    place_actors,
)
from coney.client.render.scene import MOST_AHEAD, Stage
from coney.client.render.textures import Opacity, Textures
from coney.errors import ConeyError, warn
from coney.net.picture import Picture
from coney.sim.cards import Dents, Gaze, Tint
from coney.sim.limits import MAX_CHARACTERS, MAX_ENTITIES, MAX_HUMANS

# Drawn over a figure that has a second set of UVs, from the first health up to the second.
BLOOD = (("charblood/charblood_d1", 60, 89), ("charblood/charblood_d2", 30, 59), ("charblood/charblood_d3", 0, 29))
_LONGEST_FIT = 1000.0
_ANY_HEALTH = (-(1 << 30), 1 << 30)
_VERTEX = np.dtype(
    [
        ("position", np.float32, 3),
        ("prelit", np.uint8, 4),
        ("normal", np.float32, 3),
        ("bones", np.uint8, 4),
        ("uv", np.float32, 2),
        ("weights", np.uint16, 4),
    ]
)


class ActorBuffers:
    """What outlasts a level."""

    def __init__(self, batches: Batches) -> None:
        self.vertices, self.triangles = GrowingBuffer(Unit.VERTICES), GrowingBuffer()
        self.parts, self.rows = Buffer(Unit.PARTS), Buffer(Unit.BONES)
        gl.glBindVertexArray(batches.actor_vertices)
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self.triangles.name)


class Actors:
    def __init__(
        self,
        gpu: Gpu,
        buffers: ActorBuffers,
        batches: Batches,
        textures: Textures,
        store: AssetStore,
        stage: Stage,
        lighting: Lighting,
    ) -> None:
        self._gpu, self._buffers, self._batches, self._textures = gpu, buffers, batches, textures
        self._store, self._stage = store, stage
        self._unknown: set[int] = set()
        self._pieces: list[tuple[Any, ...]] = []
        self._loaded: dict[Figure | Model, tuple[int, int, float, int]] = {}
        self._skeletons = [np.zeros((4 * BONES, 4), np.float32)]
        buffers.vertices.clear()
        buffers.triangles.clear()
        self.animator = Animator(stage.anim_sets, stage.sets_in_use, stage.acting)
        self._posed_clips = self.animator.clips
        spinners = stage.scenery.spinners
        self.cast = Cast(
            looks=Look.rows(FIRST_SPINNER_LOOK + len(spinners)),
            pieces=Piece.rows(0),
            skeletons=np.stack(self._skeletons),
            poses=self.animator.poses(),
            spins=Spin.rows(len(spinners)),
            lamps=lighting.lamps,
            bodies=Body.rows(MAX_HUMANS),
            shown=np.zeros((MAX_HUMANS, BONES, 4), np.float32),
            faded=np.zeros((MAX_HUMANS, BONES, 4), np.float32),
            joints=np.zeros((MAX_HUMANS, 3 * BONES + 3, 4), np.float32),
            tints=np.ones((MAX_ENTITIES, 3), np.float32),
            hidden=np.full(MAX_ENTITIES, _hidden_forms(Dents()), np.int64),
            drawing=Drawing.new(),
            parts=np.zeros((2 * MAX_PARTS, 4), np.float32),
            rows=np.zeros((ROWS_AN_ACTOR * MAX_ENTITIES + 3 * len(spinners), 4), np.float32),
        )
        self.cast.drawing.colour[:], self.cast.drawing.lamp_limit = 1, lighting.lamp_limit
        for number, spinner in enumerate(spinners):
            axis = tuple(normalised(np.array(spinner.axis, float)))
            self.cast.spins[number] = (spinner.position, axis, spinner.radians_per_second)
            self._dress(self.cast.looks[FIRST_SPINNER_LOOK + number], spinner.model)
        if stage.own_figure:
            self.cast.looks[OWN_LOOK].loaded = True
            self._dress(self.cast.looks[OWN_LOOK], store.get(FIGURE, stage.own_figure))
        self._load_ahead()
        self._publish()

    def relight(self, lighting: Lighting) -> None:
        self.cast = self.cast._replace(lamps=lighting.lamps)
        self.cast.drawing.lamp_limit = lighting.lamp_limit

    def set_tints(self, tints: Mapping[int, Tint]) -> None:
        self.cast.tints[:] = 1
        for entity, tint in tints.items():
            if 0 <= entity < MAX_ENTITIES:
                self.cast.tints[entity] = tint.colour

    def set_gazes(self, gazes: Mapping[int, Gaze]) -> None:
        bodies = self.cast.bodies
        bodies["gazes_until"][:] = 0
        for human, gaze in gazes.items():
            if 0 <= human < MAX_HUMANS and 0 <= gaze.target < MAX_ENTITIES:
                bodies[human].gazes_at, bodies[human].gazes_until = gaze.target, gaze.until

    def set_dents(self, dents: Mapping[int, Dents]) -> None:
        self.cast.hidden[:] = _hidden_forms(Dents())
        for entity, card in dents.items():
            if 0 <= entity < MAX_ENTITIES:
                self.cast.hidden[entity] = _hidden_forms(card)

    def load_looks(self, picture: Picture) -> None:
        known = len(self._loaded)
        # On a bad network someone may be seen before his type has arrived.
        for number in [number for number in self._unknown if self._is_defined(number)]:
            self._unknown.remove(number)
            self._load_look(number)
        while (number := missing_look(picture, self.cast.looks)) >= 0:
            self._load_look(number)
        if len(self._loaded) > known:
            self._publish()

    def place(self, picture: Picture, sight: Sight, opponent: int) -> None:
        """Queue everyone in view, once the animator has followed the picture, and send their bones."""
        if self._posed_clips is not self.animator.clips:
            self._posed_clips, self.cast = self.animator.clips, self.cast._replace(poses=self.animator.poses())
        cast = self.cast
        cast.drawing.opponent = opponent
        place_actors(cast, self._batches.queue, picture, self.animator.tracks, self.animator.clips, sight)
        if part_count := cast.drawing.part_count:
            self._buffers.parts.fill(cast.parts[: 2 * part_count])
            self._buffers.rows.fill(cast.rows[: cast.drawing.row_count])

    def _load_ahead(self) -> None:
        """So that nobody's first appearance costs a hitch."""
        characters, objects = self._stage.tables.characters, self._stage.object_names
        for number in characters if len({each.figure for each in characters.values()}) <= MOST_AHEAD else ():
            figure = self._store.find(FIGURE, characters[number].figure)
            if figure and 0 <= number < MAX_CHARACTERS:
                self._load_look(number)
        for number in range(len(objects)) if len(objects) <= MOST_AHEAD else ():
            if self._model_of(objects[number]):
                self._load_look(MAX_CHARACTERS + number)

    def _load_look(self, number: int) -> None:
        look = self.cast.looks[number]
        look.loaded = True
        if not self._is_defined(number):
            self._unknown.add(number)
        elif number < MAX_CHARACTERS:
            self._load_character(look, number)
        else:
            self._load_object(look, number - MAX_CHARACTERS)

    def _is_defined(self, number: int) -> bool:
        return number in self._stage.tables.characters or 0 <= number - MAX_CHARACTERS < len(self._stage.object_names)

    def _model_of(self, name: str) -> Model | None:
        kind = self._stage.tables.objects.get(name)
        return self._store.find(MODEL, kind.model if kind else name)

    def _publish(self) -> None:
        self._buffers.vertices.send()
        self._buffers.triangles.send()
        pieces = Piece.rows(len(self._pieces))
        pieces[:] = self._pieces
        self.cast = self.cast._replace(pieces=pieces, skeletons=np.stack(self._skeletons))

    def _load_character(self, look: Look, number: int) -> None:
        character = self._stage.tables.characters[number]
        figure = self._store.find(FIGURE, character.figure)
        if figure is None:
            # Better the wrong face than an unseen opponent.
            self._gpu.notice(f"there is no figure for character {number}; drawing another")
            figure = next((self._store.get(FIGURE, name) for name in self._store.ids(FIGURE)), None)
        if figure is not None:
            self._dress(look, figure)
        look.scale = character.scale

    def _load_object(self, look: Look, number: int) -> None:
        name = self._stage.object_names[number]
        kind, model = self._stage.tables.objects.get(name), self._model_of(name)
        if model is not None:
            self._dress(look, _fitted(model, kind.fit) if kind and kind.fit else model)
        elif kind is None or kind.model:
            warn(f"there is no model for the object {name!r}; it is not drawn")  # a sound disc has dozens of these
        look.held_offset.x, look.held_offset.y, look.held_offset.z = kind.held_offset if kind else (0, 0, 0)
        look.held_rotation[:] = normalised(np.array(kind.held_rotation if kind else (0, 0, 0, 1), float))

    def _dress(self, look: Look, shape: Figure | Model) -> None:
        if shape not in self._loaded:
            first_piece = len(self._pieces)
            figure = shape if isinstance(shape, Figure) else None
            parts = {part.mesh: part for part in (figure, *figure.more)} if figure else {}
            meshes = [m for m in shape.meshes if len(m.triangles)] if isinstance(shape, Model) else list(parts)
            of_car = dict(zip(shape.meshes, shape.parts, strict=False)) if isinstance(shape, Model) else {}
            for mesh in meshes:
                self._add_mesh(mesh, parts.get(mesh), of_car.get(mesh, Part(0)))
            if figure:
                offsets = np.pad(figure.offsets, ((0, 0), (0, 1)))
                matrices = figure.inverse_bind[:, :3].reshape(-1, 4)
                self._skeletons.append(np.concatenate([offsets, matrices], dtype=np.float32))
            radius = max((float(np.linalg.norm(mesh.positions, axis=1).max()) for mesh in meshes), default=0)
            self._loaded[shape] = (first_piece, len(self._pieces), radius, len(self._skeletons) - 1)
        look.first_piece, look.piece_end, look.radius, look.skeleton = self._loaded[shape]
        if isinstance(shape, Figure):
            look.stature, look.lowest_hips = shape.stature, shape.lowest_hips

    def _add_mesh(self, mesh: Mesh, figure: Figure | None, part: Part) -> None:
        if len(mesh.positions) > 1 << VERTEX_BITS:
            raise ConeyError(f"a moving mesh has {len(mesh.positions)} vertices; simplify it to {1 << VERTEX_BITS}")
        layers = [(Pass.ACTORS, mesh.uvs, [(mesh.material.texture, *_ANY_HEALTH)])]
        if mesh.second_uvs is not None:
            seconds = [(mesh.material.second_texture or "", *_ANY_HEALTH), *(BLOOD if figure else ())]
            if found := [second for second in seconds if second[0] and self._textures.has(second[0])]:
                layers.append((Pass.ACTORS_SECOND_LAYER, mesh.second_uvs, list(found)))
        for order, uvs, variants in layers:
            first_vertex = self._buffers.vertices.append(_vertices(mesh, uvs, figure))
            for name, *healths in variants:
                texture = self._textures.resolve(name)
                opacity, material = opacity_of(mesh, texture), mesh.material
                # Blood marks a few triangles, and a hurt crowd would otherwise be skinned and drawn twice over.
                triangles = texture.shown_of(mesh.triangles, uvs)
                first_index = 3 * self._buffers.triangles.append(triangles)
                indices = (first_index, triangles.size, *self._batches.assign(order, texture, material, opacity))
                flags = material.glow, opacity != Opacity.OPAQUE, *healths, part.number, not part.painted
                self._pieces.append((indices, first_vertex, texture.layer, material.colour, *flags))


def _hidden_forms(dents: Dents) -> int:
    dentable = (1 << CAR_FORMS - DENTED) - 2
    dented, missing = dents.dented & dentable, dents.missing & (1 << CAR_PARTS) - 1
    return dented | missing | ((~dented | missing) & dentable) << DENTED


def _fitted(model: Model, fit: Fit) -> Model:
    axes, origin = np.split(np.clip(fit, -_LONGEST_FIT, _LONGEST_FIT).astype(np.float32), [3])
    turn = axes / np.maximum(np.linalg.norm(axes, axis=1, keepdims=True), 1e-6)
    meshes = (
        replace(mesh, positions=mesh.positions @ axes + origin, normals=mesh.normals @ turn) for mesh in model.meshes
    )
    return replace(model, meshes=tuple(meshes))


def _vertices(mesh: Mesh, uvs: Floats, figure: Figure | None) -> NDArray[np.uint32]:
    vertices = np.zeros(len(mesh.positions), _VERTEX)
    vertices["position"], vertices["normal"] = mesh.positions, mesh.normals
    vertices["prelit"], vertices["uv"] = mesh.colours, uvs
    if figure:
        vertices["bones"], vertices["weights"] = figure.bones, np.rint(np.clip(figure.weights, 0, 1) * 0xFFFF)
    else:
        vertices["weights"][:, 0] = 0xFFFF
    return vertices.view(np.uint32).reshape(len(vertices), -1)
