"""Gathers what a level can show before play, so that nothing is generated or decoded in the middle of it."""

from coney.assets.store import FIGURE, MODEL, SCENERY, TEXTURE, AssetStore
from coney.client.game import Game
from coney.client.render.scene import MOST_AHEAD, Stage


def stage_of(game: Game, store: AssetStore, own_figure: str | None = None) -> Stage:
    session = game.session
    simulation, tables, scenery = session.simulation, session.tables, store.get(SCENERY, session.level_name)
    meshes = [*scenery.solid, *scenery.detail, *scenery.glows, *scenery.sky, *scenery.clouds, *scenery.skyline]
    meshes += [mesh for spinner in scenery.spinners for mesh in spinner.model.meshes]
    figures = {character.figure for character in tables.characters.values()}
    models = {kind.model for kind in tables.objects.values()}
    if len(figures) <= MOST_AHEAD:
        meshes += [figure.mesh for name in figures if (figure := store.find(FIGURE, name))]
    if len(models) <= MOST_AHEAD:
        meshes += [mesh for name in models if (model := store.find(MODEL, name)) for mesh in model.meshes]
    for name in {name for mesh in meshes for name in (mesh.material.texture, mesh.material.second_texture) if name}:
        store.find(TEXTURE, name)
    sets, objects = simulation.anim_sets, simulation.object_names
    return Stage(scenery, tables, sets, objects, simulation.mesh, own_figure, simulation.baked_sets, game.acting)
