import pytest

from starledger.cli import files


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_list_or_a_plan_reads_the_same_however_it_was_saved(tmp_path, capsys, encoding):
    path = tmp_path / "pile.txt"
    path.write_bytes("Épée\r\nMüller\r\nAnvil\r\n".encode(encoding))
    assert files.read_text(path, 100) == "Épée\nMüller\nAnvil\n"
    assert ("does not say its encoding" in capsys.readouterr().err) == (encoding == "cp1252")
