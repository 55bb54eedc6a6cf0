"""The same pages through Dear ImGui, for a mouse and a keyboard. Only this module needs the `debug` extra."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import numpy as np
from imgui_bundle import imgui
from imgui_bundle.python_backends.sdl2_backend import SDL2Renderer

from coney.client.debug.pages.console import Statement
from coney.client.sdl import sdl2
from coney.client.ui.items import Action, Choice, Heading, Item, Link, Page, Plot, Slider, Text, Toggle
from coney.client.ui.menus import Menus
from coney.client.window import Window

_SIDEBAR, _LABELS = 110, 0.42
_WIDEST_SLIDER = 5000  # steps; a wider range is dragged instead
_KEYS = (sdl2.SDL_KEYDOWN, sdl2.SDL_KEYUP)
_MOUSE = (sdl2.SDL_MOUSEMOTION, sdl2.SDL_MOUSEBUTTONDOWN, sdl2.SDL_MOUSEBUTTONUP, sdl2.SDL_MOUSEWHEEL)
_ACCENTS = {
    imgui.Col_.title_bg_active: 0.75,
    imgui.Col_.button: 0.35,
    imgui.Col_.button_hovered: 0.6,
    imgui.Col_.header: 0.45,
    imgui.Col_.header_hovered: 0.6,
    imgui.Col_.frame_bg: 0.16,
    imgui.Col_.frame_bg_hovered: 0.3,
    imgui.Col_.slider_grab: 0.9,
    imgui.Col_.check_mark: 1.0,
    imgui.Col_.plot_lines: 1.0,
}


def _literal(label: str) -> str:
    return label.replace("#", "#\u200b") if "##" in label else label  # ImGui hides what follows ##


def _only_types(key: Any) -> bool:
    """ImGui takes a frame for each key event between two letters, so typing would lag in a slow window."""
    is_letter = ord(" ") <= key.sym <= ord("~") and not key.mod & (sdl2.KMOD_CTRL | sdl2.KMOD_GUI)
    return is_letter or key.sym in (sdl2.SDLK_LSHIFT, sdl2.SDLK_RSHIFT)


class Overlay:
    def __init__(self, window: Window, root: Page, reporting: Callable[[], AbstractContextManager[None]]) -> None:
        self._window, self._reporting = window, reporting
        self._context = imgui.create_context()
        imgui.get_io().set_ini_filename("")
        for colour, strength in _ACCENTS.items():
            imgui.get_style().set_color_(colour, imgui.ImVec4(strength, 0.6 * strength, 0.13 * strength, 1))
        self._backend = SDL2Renderer(window.handle)  # type: ignore[no-untyped-call]
        root.refresh()
        self._tabs = [item for item in root.items if isinstance(item, Link)]
        self._menus, self._filter = Menus(), ""
        self._drafts: dict[str, str] = {}
        self._recalled = 0
        self._change: Callable[[], object] | None = lambda: self._show(self._tabs[0])

    def close(self) -> None:
        self._backend.shutdown()
        imgui.destroy_context(self._context)

    def takes(self, event: Any) -> bool:
        """The keyboard and mouse are the overlay's, but for the function keys."""
        typed = event.type in _KEYS and not sdl2.SDL_SCANCODE_F1 <= event.key.keysym.scancode <= sdl2.SDL_SCANCODE_F12
        if not (typed or event.type in (*_MOUSE, sdl2.SDL_TEXTINPUT)):
            return False
        if event.type == sdl2.SDL_MOUSEMOTION:  # the backend's own way lets a move overtake a click that is queued
            imgui.get_io().add_mouse_pos_event(event.motion.x, event.motion.y)
        elif not (event.type == sdl2.SDL_KEYDOWN and _only_types(event.key.keysym)):
            if event.type == sdl2.SDL_KEYDOWN:
                imgui.get_io().add_key_event(imgui.Key.mod_shift, bool(event.key.keysym.mod & sdl2.KMOD_SHIFT))
            self._backend.process_event(event)  # type: ignore[no-untyped-call]
        return True

    def update(self) -> None:
        """Carry out what was asked for in the last frame. It may load a level, so it cannot be done while drawing."""
        change, self._change = self._change, None
        with self._reporting():
            if change:
                change()
                self._menus.pages[-1].refresh()
            self._menus.update()

    def draw(self) -> None:
        self._backend.process_inputs()  # type: ignore[no-untyped-call]
        (width, height), (across, down) = self._window.size, self._window.size_in_points
        imgui.get_io().display_framebuffer_scale = imgui.ImVec2(width / across, height / down)
        imgui.new_frame()
        imgui.set_next_window_pos((16, 16), imgui.Cond_.once)
        imgui.set_next_window_size((min(540, across - 32), min(400, down - 32)), imgui.Cond_.once)
        imgui.set_next_window_bg_alpha(0.85)
        if imgui.begin("Debug (F1)")[0] and self._menus.pages:
            self._draw_tabs()
            imgui.same_line()
            imgui.begin_group()
            self._draw_page(self._menus.pages[-1])
            imgui.end_group()
        imgui.end()
        imgui.render()
        self._backend.render(imgui.get_draw_data())

    def _show(self, link: Link, inside: bool = False) -> None:
        self._menus.open(link.page())
        del self._menus.pages[: 0 if inside else -1]
        self._filter, self._drafts = "", {}

    def _draw_tabs(self) -> None:
        imgui.begin_child("tabs", (_SIDEBAR, 0))
        for tab in self._tabs:
            if imgui.selectable(tab.label, tab.label == self._menus.pages[0].title)[0]:
                self._later(self._show, tab)
        imgui.end_child()

    def _later(self, change: Callable[..., object], *arguments: object) -> None:
        self._change = lambda: change(*arguments)

    def _draw_page(self, page: Page) -> None:
        if len(self._menus.pages) > 1:
            if imgui.button(f"< {_literal(page.title)}"):
                self._filter, self._change = "", self._menus.back
            imgui.same_line()
        imgui.set_next_item_width(-1)
        self._filter = imgui.input_text_with_hint("##filter", "Filter", self._filter)[1]
        imgui.begin_child(f"page {len(self._menus.pages)}")
        words = self._filter.lower().split()
        for index, item in enumerate(page.items):
            if all(word in item.label.lower() for word in words):
                imgui.push_id(index)
                self._draw_item(item)
                if item.help and imgui.is_item_hovered(imgui.HoveredFlags_.for_tooltip) and imgui.begin_tooltip():
                    self._write(item.help, 420)
                    imgui.end_tooltip()
                imgui.pop_id()
        imgui.end_child()

    @staticmethod
    def _write(text: str, width: float = 0) -> None:
        imgui.push_text_wrap_pos(width)
        imgui.text_unformatted(text)
        imgui.pop_text_wrap_pos()

    def _draw_item(self, item: Item) -> None:
        match item:
            case Heading():
                imgui.separator_text(_literal(item.label))
            case Link():
                if imgui.selectable(f"{_literal(item.label)} >", False)[0]:
                    self._later(self._show, item, True)
            case Action():
                if imgui.button(_literal(f"{item.label}  {item.note}".rstrip())):
                    self._later(item.run)
            case Statement():
                self._draw_text(item)
            case _ if not (item.text() or isinstance(item, Text | Plot)):
                self._write(item.label)
            case _:
                column = imgui.get_content_region_avail().x * _LABELS
                imgui.align_text_to_frame_padding()
                imgui.text_unformatted(item.label)
                imgui.same_line(max(column, imgui.calc_text_size(item.label).x + 12))
                self._draw_value(item)

    def _draw_value(self, item: Item) -> None:
        imgui.set_next_item_width(-1)
        match item:
            case Toggle():
                if imgui.checkbox("##", item.get())[0]:
                    self._later(item.nudge, 1)
            case Choice():
                if imgui.begin_combo("##", _literal(item.text())):
                    for index, choice in enumerate(item.choices):
                        if imgui.selectable(f"{_literal(item.spell(choice))}##{index}", choice == item.get())[0]:
                            self._later(item.put, choice)
                    imgui.end_combo()
            case Slider():
                if item.high - item.low > _WIDEST_SLIDER * item.step:
                    moved, value = imgui.drag_float("##", item.get(), item.step / 4, item.low, item.high, "%.6g")
                else:
                    moved, value = imgui.slider_float("##", item.get(), item.low, item.high, "%.4g")
                if moved:
                    self._later(item.move_to, value)
            case Text():
                self._draw_text(item)
            case Plot():
                samples = np.array(item.samples() or [0], np.float32)
                imgui.plot_lines("##", samples, overlay_text=item.text(), scale_min=0, graph_size=(0, 44))
            case _:
                self._write(item.text())

    def _draw_text(self, item: Text) -> None:
        """A statement waits for Enter. Other text is also taken when the cursor leaves it."""
        flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.password * item.secret
        history = item.history if isinstance(item, Statement) else None
        flags |= imgui.InputTextFlags_.callback_history * (history is not None)

        def recall(box: imgui.InputTextCallbackData) -> int:
            step = 1 if box.event_key == imgui.Key.up_arrow else -1
            self._recalled = min(max(self._recalled + step, 0), len(history or ()))
            box.delete_chars(0, box.buf_text_len)
            box.insert_chars(0, history[-self._recalled] if history and self._recalled else "")
            return 0

        imgui.set_next_item_width(-1)
        draft = self._drafts.get(item.label, item.get())
        entered, draft = imgui.input_text_with_hint("##", "" if history is None else "Lua", draft, flags, recall)
        self._drafts[item.label] = draft
        if entered or (history is None and imgui.is_item_deactivated_after_edit()):
            self._later(item.put, self._drafts.pop(item.label)[: item.limit])
            if history is not None:
                self._recalled = 0
                imgui.set_keyboard_focus_here(-1)
