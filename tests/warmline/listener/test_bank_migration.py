from warmline.listener.bank import Bank, BankEntry
from warmline.listener.bank_building import sample_entries
from warmline.listener.review import Review, apply_review


def test_a_workbook_of_the_first_sample_leaves_todays_sample_alone():
    old = [BankEntry(text) for text in ("早上好！见到您真高兴。", "睡得香，一整天都有精神。")]
    review = Review(old, rejected=set(), exported=None, on_sample_sheet=set())
    bank = apply_review(Bank("zh", entries=sample_entries("zh")), review)
    assert {entry.text for entry in old} <= {entry.text for entry in bank.entries}
    assert len(bank.entries) > 0.99 * len(sample_entries("zh")) and not bank.held_back
