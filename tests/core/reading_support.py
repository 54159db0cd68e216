"""Files written for a test, and data sets as plain values that are easy to compare."""

import io

import pytest

from core.errors import LabError
from core.readers.files import read, read_like
from core.readers.reading import ReadOptions


class Files:
    def __init__(self, folder):
        self.folder = folder

    def write(self, content, name="data"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    def read(self, content, **options):
        reading = read([self.write(content)], ReadOptions(**options))
        reading.dataset.check()
        return reading

    def read_pair(self, training, test, **options):
        reading = read_like([self.write(test, "test")], self.read(training, **options))
        reading.dataset.check()
        return reading

    def refusal(self, content, test=None, **options):
        with pytest.raises(LabError) as caught:
            self.read(content, **options) if test is None else self.read_pair(
                content, test, **options
            )
        return str(caught.value)


def columns_of(reading):
    """Name → cells, the class included: floats (None if missing) or texts."""
    data = reading.dataset
    columns = {
        feature.name: [
            (None if cell != cell else cell) if feature.is_numeric else feature.text(cell)
            for cell in cells
        ]
        for feature, cells in zip(data.schema.features, data.cells.T.tolist(), strict=True)
    }
    if data.schema.target:
        columns[data.schema.target] = list(map(data.schema.class_name, data.labels.tolist()))
    return columns


def said(reading):
    return " ".join([*reading.guesses, *reading.notices])


def xlsx_bytes(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return _saved(book)


def xls_bytes(**sheets):
    import xlwt

    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for line, row in enumerate(rows):
            for place, cell in enumerate(row):
                sheet.write(line, place, cell)
    return _saved(book)


def ods_bytes(**sheets):
    from odf import opendocument, table, text

    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for cell in row or [None]:
                if isinstance(cell, str):
                    line.addElement(box := table.TableCell(valuetype="string"))
                    box.addElement(text.P(text=cell))
                else:
                    number = {} if cell is None else {"valuetype": "float", "value": cell}
                    line.addElement(table.TableCell(**number))
    return _saved(book)


def _saved(book):
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()
