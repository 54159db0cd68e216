"""The tree's answers to the mouse and the keyboard."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from core.arrays import Floats, Ints
from gui_lab.views.text import tooltip
from gui_lab.views.tree.accounts import box_in_words
from gui_lab.views.tree.camera import READABLE
from gui_lab.views.tree.painting import KNOB
from gui_lab.views.tree.scene import Scene
from gui_lab.views.tree.viewport import Viewport

ZOOM_STEP = 1.3
Key = Qt.Key
# To the parent, to the first child, and to the boxes before and after; top-down and sideways.
ARROWS = (
    (Key.Key_Up, Key.Key_Down, Key.Key_Left, Key.Key_Right),
    (Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down),
)


class Canvas(Viewport):
    node_selected = Signal(object)  # a node, or None

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Tree")
        self.setAccessibleDescription("Arrows move between nodes, and Enter folds or unfolds one.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self._pressed_at: QPointF | None = None
        self._grabbed: Floats | None = None  # the point of the drawing that is being dragged

    def select(self, node: int | None) -> None:
        """Select a node, unfolding and moving as far as is needed to show it."""
        if not (scene := self.scene):
            return
        scene.selected = node
        if node is not None and scene.drawing.box_of[node] < 0:
            scene.reveal(node)
            self.redraw(anchor=node)
        self.emphasise()
        if node is not None:
            self.bring_into_view(node)
        self.node_selected.emit(node)

    def toggle(self, node: int) -> None:
        if (scene := self.scene) and scene.marked.has_branches[node]:
            scene.toggle(node)
            self.redraw(anchor=node)
            if not scene.folded[node] and self.camera.zoom >= READABLE:
                self.bring_into_view(scene.tree.children(node)[0])

    def place_of(self, node: int) -> QPoint:
        assert self.scene
        drawing = self.scene.drawing
        return QPointF(*self.camera.to_screen(drawing.centre(drawing.nearest_box(node)))).toPoint()

    def node_at(self, place: QPoint | QPointF) -> int | None:
        box = self._box_at(place)
        return int(self.scene.drawing.node[box]) if self.scene and box is not None else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        node = self.node_at(event.position())
        if event.button() != Qt.MouseButton.RightButton:
            self._pressed_at = event.position()
        elif node is not None:
            self.select(node)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.scene:
            return
        if self._pressed_at is None:
            self._hover(self._box_at(event.position()))
            return
        moved = (event.position() - self._pressed_at).manhattanLength()
        if self._grabbed is None and moved >= QApplication.startDragDistance():
            self._grabbed = self.camera.to_drawing(_pixel(self._pressed_at))
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        if self._grabbed is not None:
            self.steer(self.camera.holding(self._grabbed, _pixel(event.position())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_click = self._pressed_at is not None and self._grabbed is None
        self._pressed_at = self._grabbed = None
        self.unsetCursor()
        if was_click and (node := self._knob_at(event.position())) is not None:
            self.toggle(node)
        elif was_click:
            self.select(self.node_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (node := self.node_at(event.position())) is not None:
            self.toggle(node)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 120), _pixel(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, scene = event.key(), self.scene
        node = scene.selected if scene else None
        if key in (Key.Key_Plus, Key.Key_Equal, Key.Key_Minus):
            self.zoom(1 / ZOOM_STEP if key == Key.Key_Minus else ZOOM_STEP)
        elif key == Key.Key_F:
            self.fit()
        elif node is None and key in (Key.Key_Up, Key.Key_Down):
            self.select(0)
        elif node is not None and key in (Key.Key_Return, Key.Key_Enter):
            self.toggle(node)
        elif node is not None and key == Key.Key_Escape:
            self.select(None)
        elif scene and node is not None and key in (arrows := ARROWS[self.look.sideways]):
            self._walk(scene, node, arrows.index(Key(key)))
        else:
            event.ignore()  # with nothing selected, left and right belong to the playback bar

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            box = self._box_at(event.pos())
            words = box_in_words(self.scene.drawing, box) if self.scene and box is not None else ""
            QToolTip.showText(event.globalPos(), words and tooltip(words), self)
            return True
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(1 + event.value(), _pixel(event.position()))
            return True
        return super().event(event)

    def _walk(self, scene: Scene, node: int, arrow: int) -> None:
        if arrow == 1 and scene.folded[node]:
            self.toggle(node)
        drawing, depths = scene.drawing, scene.tree.depths
        box = drawing.nearest_box(node)
        level = np.flatnonzero(depths[drawing.node] == depths[drawing.node[box]])
        choices: Ints = (
            drawing.parent[box : box + bool(box)],
            np.flatnonzero(drawing.parent == box),
            level[level < box][::-1],
            level[level > box],
        )[arrow]
        if len(choices):
            self.select(int(drawing.node[choices[0]]))

    def _box_at(self, place: QPoint | QPointF) -> int | None:
        if not self.scene or place.y() > self.camera.room[1]:
            return None
        slack = np.maximum(KNOB, 3 / self.camera.scales)
        return self.scene.drawing.box_at(self.camera.to_drawing(_pixel(place)), slack)

    def _knob_at(self, place: QPointF) -> int | None:
        if not self.scene or (box := self._box_at(place)) is None:
            return None
        drawing = self.scene.drawing
        is_near = (abs(self.camera.to_drawing(_pixel(place)) - drawing.exits[box]) <= KNOB).all()
        node = int(drawing.node[box])
        return node if is_near and drawing.marked.has_branches[node] else None

    def _hover(self, box: int | None) -> None:
        if box != self.hovered:
            self.hovered = box
            self.update()


def _pixel(place: QPoint | QPointF) -> Floats:
    return np.array([place.x(), place.y()], dtype=float)
