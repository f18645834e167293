"""Runs RapidOCR's two models: one finds lines of text, and the other reads a line.

Only child processes may import this. The models are opened by path, so nothing is downloaded.
"""

import os
from functools import cache
from importlib.resources import files
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from rapidocr.ch_ppocr_det.utils import DBPostProcess

from resources.extraction.ocr.alphabet import POLISH_FORMS, mend_letters, written_as
from resources.extraction.ocr.reading import Reading

Pixels = NDArray[np.uint8]
# A line's corners, clockwise from its top left.
Quad = NDArray[np.float32]

LINE_HEIGHT = 48
_MAX_LINE_WIDTH = 4000
_MAX_LINES = 1500
_DETECTOR, _RECOGNISER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
# The detector takes sides that are multiples of this.
_STRIDE = 32
# The model has hardly seen a fraction, and reads ¾ as "34", "3" or nothing. But it gives the signs
# of fractions more than this chance there, and less on plain digits.
_MIN_FRACTION_CHANCE = 3e-4
_FRACTIONS = "¼½¾"
# How many strips to either side one sign may cover.
_SIGN_STRIPS = 3

cv2.setNumThreads(1)


def find_lines(image: Pixels, scale: float) -> list[Quad]:
    """Returns the outline of each line of text, looking at the image enlarged by `scale`."""
    height, width = image.shape[:2]
    across, down = (max(1, round(side * scale / _STRIDE)) * _STRIDE for side in (width, height))
    # A low threshold keeps a curved line, which fills little of its outline.
    outline = DBPostProcess(
        box_thresh=0.3, max_candidates=_MAX_LINES, unclip_ratio=1.6, use_dilation=True
    )
    quads, _scores = outline(_run(_DETECTOR, resized(image, across, down)), (height, width))
    return list(quads.astype(np.float32))


def recognise(line: Pixels, stretch: float = 1) -> Reading:
    """Reads the picture of one line, widened by `stretch`."""
    height, width = line.shape[:2]
    across = min(max(round(width * stretch * LINE_HEIGHT / height), 16), _MAX_LINE_WIDTH)
    letters, classes, merge = _alphabet()
    # One row for each narrow strip of the line, with the chance of each letter or of none.
    strips = _run(_RECOGNISER, resized(line, across, LINE_HEIGHT))[0][:, classes] @ merge
    text, places, confidences = "", [], []
    previous = last = 0
    missed = _missed_fractions(strips)
    for index, chances in enumerate(strips):
        best = int(chances.argmax())
        if best and best != previous:
            polish, share = POLISH_FORMS.get(letters[best], ("", 0))
            is_polish = polish and chances[letters.index(polish)] > share * chances[best]
            text += polish if is_polish else letters[best]
            last = best
            places.append((index + 0.5) / len(strips) * width)
            confidences.append(float(strips[index : index + 2, best].max()))
        elif text and not best:
            # A mark that was nearly read, such as a faint comma, casts doubt on its neighbour.
            seen = {0, letters.index(" "), last}
            seen.update(strips[index + 1 : index + 2].argmax(axis=1).tolist())
            confidences[-1] = min(confidences[-1], float(chances[list(seen)].sum()))
        if index in missed:
            # Whichever fraction it is, this makes a quantity that cannot be sure.
            text += "¼"
            places.append((index + 0.5) / len(strips) * width)
            confidences.append(0)
        previous = best
    return Reading(mend_letters(text), places, confidences).stripped()


def _missed_fractions(strips: NDArray[np.float32]) -> set[int]:
    """Returns the strips at which the model suspects a fraction that it does not write."""
    signs = [_alphabet()[0].index(sign) for sign in _FRACTIONS]
    chances = strips[:, signs].sum(axis=1)
    missed = set()
    for index in np.flatnonzero(chances > _MIN_FRACTION_CHANCE).tolist():
        near = slice(max(index - _SIGN_STRIPS, 0), index + _SIGN_STRIPS + 1)
        is_written = np.isin(strips[near].argmax(axis=1), signs).any()
        if not is_written and chances[index] == chances[near].max():
            missed.add(index)
    return missed


def resized(image: Pixels, width: int, height: int) -> Pixels:
    method = cv2.INTER_AREA if height < image.shape[0] else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(image, (width, height), interpolation=method))


def _run(model: str, image: Pixels) -> NDArray[np.float32]:
    colours = image if image.ndim == 3 else np.dstack([image] * 3)
    batch = (colours.astype(np.float32) / 127.5 - 1).transpose(2, 0, 1)[np.newaxis]
    try:
        output: NDArray[np.float32] = _session(model).run(None, {"x": batch})[0]
    except Exception as error:
        # ONNX Runtime has no class of its own for this.
        if "alloc" in str(error):
            raise MemoryError from error
        raise
    return output


@cache
def _session(model: str) -> Any:
    # Unless this is set before it loads, ONNX Runtime sends reports to its maker.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # The server's other work keeps at least half of the cores.
    options.intra_op_num_threads = 2 if (os.cpu_count() or 1) >= 4 else 1
    # The arena would reserve far more than it uses, which counts against the limit on memory.
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    path = files("rapidocr") / "models" / model
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


@cache
def _alphabet() -> tuple[list[str], list[int], NDArray[np.float32]]:
    """Returns our letters, the model's classes for them, and a matrix that adds those up."""
    known = _session(_RECOGNISER).get_modelmeta().custom_metadata_map["character"].splitlines()
    # Class 0 stands for no letter.
    kept = {0: ""} | {
        index: letter
        for index, character in enumerate([*known, " "], start=1)
        if (letter := written_as(character))
    }
    letters = sorted(set(kept.values()))
    merge = np.equal.outer(list(kept.values()), letters).astype(np.float32)
    return letters, list(kept), merge
