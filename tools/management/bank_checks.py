"""Checks 1, 3 and 4 on a whole file of questions. Matters of style are only warnings."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from resources.text.language import detect_language
from tools.checks.faults import FaultCode
from tools.checks.form import question_form_faults
from tools.checks.giveaways import giveaway_faults
from tools.checks.repeats import SeenItems
from tools.study.formats.wolfmed_json import Bank


@dataclass(frozen=True)
class Finding:
    index: int
    code: FaultCode
    message: str


@dataclass(frozen=True)
class Findings:
    questions: int
    errors: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)


def check_bank(bank: Bank) -> Findings:
    found = Findings(len(bank.records) + len(bank.rejected))
    found.errors.extend(Finding(r.index, FaultCode.MALFORMED, r.reason) for r in bank.rejected)
    seen = SeenItems()
    for record in bank.records:
        index, question = record.index, record.question
        stem, options, key = question.stem, question.options, question.correct[0]
        if faults := list(question_form_faults(stem, options, key)):
            found.errors.extend(Finding(index, fault.code, fault.message) for fault in faults)
            continue
        if len(question.correct) > 1:
            message = _("Several options are marked as right.")
            found.warnings.append(Finding(index, FaultCode.KEY_COUNT, message))
        else:
            faults = list(giveaway_faults(stem, options, key, detect_language(stem)))
            found.warnings.extend(Finding(index, fault.code, fault.message) for fault in faults)
        if seen.repeats(stem, options[key]):
            found.warnings.append(Finding(index, FaultCode.REPEAT, FaultCode.REPEAT.label))
        seen.add(stem, options[key])
    found.errors.sort(key=lambda finding: finding.index)
    return found
