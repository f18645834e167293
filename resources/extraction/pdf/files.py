"""Opens PDFs with PDFium. Only child processes may import this."""

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from resources.extraction.faults import Cause, Fault

_CAUSES = {raw.FPDF_ERR_PASSWORD: Cause.LOCKED, raw.FPDF_ERR_SECURITY: Cause.UNKNOWN_LOCK}


def open_document(path: str) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        raise Fault(_CAUSES.get(error.err_code, Cause.DAMAGED)) from None
    # Without this, a form's values are neither read nor drawn.
    if document.get_formtype() == raw.FORMTYPE_ACRO_FORM:
        document.init_forms()
    return document


def open_page(path: str, number: int) -> pdfium.PdfPage:
    document = open_document(path)
    if not 1 <= number <= len(document):
        raise Fault(Cause.NO_SUCH_PAGE)
    return document[number - 1]
