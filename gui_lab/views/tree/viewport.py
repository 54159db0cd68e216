"""The widget that paints a scene through a camera, and glides from one drawing to the next."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEasingCurve, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.arrays import Floats
from core.trees.outline import counterparts
from gui_lab.theme import theme
from gui_lab.views.tree.camera import LARGEST_FIT, MARGIN, READABLE, Camera
from gui_lab.views.tree.drawing import Drawing, Look
from gui_lab.views.tree.overview import Overview
from gui_lab.views.tree.painting import Artist, legend_of
from gui_lab.views.tree.scene import Scene

LEGIBLE = 0.76  # the zoom down to which a tree opens unfolded
BEARABLE = 0.6  # and down to which it is fitted again when the user unfolds more
MOST_IN_FULL = 900  # boxes in view; beyond this they are sketched
GLIDE_MS = 220


class Viewport(QWidget):
    redrawn = Signal()

    camera: Camera

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(160, 120)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.scene: Scene | None = None
        self.look = Look()
        self.empty_text = ""  # shown while there is no tree, or only a leaf
        self.is_fitted = True  # until the user pans or zooms
        self.hovered: int | None = None  # a box
        self.overview = Overview(self)
        self.overview.pointed_at.connect(self._look_at)
        self._artist: Artist | None = None
        self._glide = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._repaint)
        theme.changed.connect(self._refold)

    def show_scene(self, scene: Scene | None, keep_view: bool = False) -> None:
        if scene and self.scene and keep_view:
            scene.inherit(self.scene)
        else:
            self._artist, self.is_fitted = None, True
            self._glide.stop()
        self.scene = scene
        self.redraw()

    def redraw(self, anchor: int | None = None) -> None:
        """Lay the scene out again. If it no longer fits legibly, the anchor node stays put."""
        self.hovered = None
        if scene := self.scene:
            self._legend = legend_of(scene.marked, self.width(), scene.key)
            scene.draw(self.look, self._legible_room())
            before = self._artist.drawing if self._artist else None
            self._artist = Artist(scene.drawing)
            self._shift = self._shift_from(before, scene.drawing)
            self.emphasise()
            self.move_camera(
                self._camera_for(scene.drawing, before, anchor), glide=before is not None
            )
        else:
            self.overview.hide()
            self.update()
        self.redrawn.emit()

    def boxes_that_fit(self, look: Look) -> int:
        """How much of the tree would open legibly with this look."""
        if not self.scene:
            return 0
        trial = Scene(self.scene.marked)
        trial.draw(look, self._legible_room())
        return len(trial.drawing)

    def emphasise(self) -> None:
        if self.scene and self._artist:
            self.emphasis = self.scene.emphasis()
            self.overview.show_drawing(self._artist, self.emphasis)
            self.update()

    def fit(self) -> None:
        if self.scene:
            self.steer(self._fitting(self.scene.drawing), glide=True, fitted=True)

    def zoom(self, factor: float, pixel: Floats | None = None) -> None:
        if self.scene:
            about = self._room() / 2 if pixel is None else pixel
            self.steer(self.camera.zoomed(factor, about), glide=pixel is None)

    def bring_into_view(self, node: int) -> None:
        if self.scene:
            drawing, camera = self.scene.drawing, self.camera
            box = drawing.nearest_box(node)
            if camera.zoom < READABLE:
                camera = replace(camera, zoom=theme.text_scale).looking_at(drawing.centre(box))
            if not camera.sees_all:
                self.steer(camera.showing(drawing.rects[box]), glide=True)

    def steer(self, camera: Camera, glide: bool = False, fitted: bool = False) -> None:
        """Move the camera over an unchanged drawing."""
        self.is_fitted, self._shift = fitted, self._shift * self._remaining()
        self.move_camera(camera, glide)

    def move_camera(self, camera: Camera, glide: bool) -> None:
        glide = glide and self.isVisible() and min(camera.zoom, self.camera.zoom) >= READABLE
        self._camera_before = self._camera_now() if glide else camera
        self.camera = camera
        self._glide.stop()
        if glide:
            self._glide.start()
        self.overview.setVisible(not camera.sees_all)
        self.overview.show_seen(camera.seen)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.overview.move(self.width() - self.overview.width() - 6, 6)
        self._refold()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colours.paper)
            if not self.scene or len(self.scene.tree) == 1:
                painter.setPen(QColor(theme.colours.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(40, 0, -40, 0), flags, self.empty_text)
            if self._artist:
                self._paint_tree(painter, self._artist)
                self._paint_legend(painter)
            by_keyboard = self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            if by_keyboard and self.hasFocus():
                painter.resetTransform()
                painter.setPen(QColor(theme.colours.accent))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.rect().adjusted(1, 1, -2, -2))

    def _paint_tree(self, painter: QPainter, artist: Artist) -> None:
        camera, drawing = self._camera_now(), artist.drawing
        seen, reach = camera.seen + np.array([-1, -1, 1, 1]) * MARGIN, drawing.reach
        in_view = (reach[:, 0] < seen[2]) & (reach[:, 2] > seen[0])
        boxes = np.flatnonzero(in_view & (reach[:, 1] < seen[3]) & (reach[:, 3] > seen[1]))
        painter.setTransform(camera.transform)
        if camera.zoom < READABLE or len(boxes) > MOST_IN_FULL:
            artist.sketch(painter, boxes, self.emphasis, camera.scales)
            return
        artist.paint(painter, boxes, self.emphasis, self._shift * self._remaining())
        if self.hovered is not None and drawing.marked.has_branches[drawing.node[self.hovered]]:
            artist.knob(painter, self.hovered)

    def _paint_legend(self, painter: QPainter) -> None:
        top = round(self._room()[1])
        painter.resetTransform()
        painter.fillRect(0, top, self.width(), self.height(), theme.colours.paper)
        painter.translate(0, top)
        self._legend.paint(painter)

    def _room(self) -> Floats:
        legend = min(self._legend.height, self.height() / 3)
        return np.array([self.width(), self.height() - legend], dtype=float)

    def _legible_room(self) -> Floats:
        return (self._room() - 2 * MARGIN) / (LEGIBLE * theme.text_scale)

    def _fitting(self, drawing: Drawing) -> Camera:
        camera = Camera.fitting(drawing.bounds, self._room(), LARGEST_FIT * theme.text_scale)
        return camera.hanging(self.look.along)

    def _camera_for(self, drawing: Drawing, before: Drawing | None, anchor: int | None) -> Camera:
        fitting = self._fitting(drawing)
        if before is None or (self.is_fitted and (anchor is None or fitting.zoom >= BEARABLE)):
            return fitting
        self.is_fitted = False
        camera = replace(self.camera, bounds=drawing.bounds, room=self._room())
        if anchor is None:
            return camera.looking_at(camera.centre)
        pixel = self.camera.to_screen(before.centre(before.nearest_box(anchor)))
        return camera.holding(drawing.centre(drawing.nearest_box(anchor)), pixel)

    def _shift_from(self, before: Drawing | None, drawing: Drawing) -> Floats:
        """How far each box is from where it was. A new box comes out of its parent."""
        if before is None or len(drawing) > MOST_IN_FULL:
            return np.zeros((len(drawing), 2))
        matches = counterparts(drawing.marked.tree, before.marked.tree)[drawing.node]
        earlier = np.where(matches >= 0, before.box_of[matches], -1)
        for box in np.flatnonzero(earlier < 0):
            earlier[box] = earlier[drawing.parent[box]]
        was_at = before.entries + self._shift * self._remaining()
        return np.asarray(was_at[earlier] - drawing.entries)

    def _remaining(self) -> float:
        """How much of the glide is still to come."""
        is_running = self._glide.state() == QVariantAnimation.State.Running
        return float(self._glide.currentValue()) if is_running else 0.0

    def _camera_now(self) -> Camera:
        if remaining := self._remaining():
            return self._camera_before.towards(self.camera, 1 - remaining)
        return self.camera

    def _refold(self) -> None:
        if self.scene and self.is_fitted and not self.scene.choices.any():
            self.scene.fold_afresh()
        self.redraw()
        self._glide.stop()

    def _look_at(self, point: Floats) -> None:
        self.steer(self.camera.looking_at(point))

    def _repaint(self) -> None:
        self.update()
