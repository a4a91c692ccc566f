"""Answering a request for an export: with the file, or with its preview."""

from io import BytesIO

import msgspec
from flask import Response, send_file
from msgspec import Struct

from sketchkin.files.cutting.checks import checked
from sketchkin.files.exporting import Layout, export, laid_out
from sketchkin.files.names import file_name
from sketchkin.files.settings import Settings
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Drawing
from sketchkin.geometry.path_data import curve_data
from sketchkin.web.views import Message

MARK_DECIMALS = 2


class Download(Struct, kw_only=True):
    """The fields that every export route takes."""

    settings: Settings = Settings()
    preview: bool = False

    def response(self, drawing: Drawing) -> Response:
        if self.preview:
            preview = _preview(laid_out(drawing, self.settings), self.settings)
            return Response(msgspec.json.encode(preview), mimetype="application/json")
        return attachment(export(drawing, self.settings), drawing.name, self.settings.format)


def attachment(content: bytes, name: str, suffix: str) -> Response:
    return send_file(BytesIO(content), as_attachment=True, download_name=file_name(name, suffix))


def _preview(layout: Layout, settings: Settings) -> Message:
    sheet, problems, job = layout
    preview: Message = {"page": sheet.page}
    preview["paint"] = [path for layer in sheet.layers for path in layer.paths]
    if job:
        problems = checked(job, settings) + problems
        preview["job"] = {
            "moves": curve_data(Bundle.of_lines(*job.moves().T), MARK_DECIMALS),
            "operations": job.operations,
            **job.totals(settings)._asdict(),
        }
    preview["problems"] = [
        {"kind": kind, "message": message, "d": "".join(curve_data(where, MARK_DECIMALS))}
        for kind, message, where in problems
    ]
    return preview
