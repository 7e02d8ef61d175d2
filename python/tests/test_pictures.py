from pathlib import Path
from xml.etree import ElementTree

import pytest

import boardsat


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("ending", ["svg", "png", "tex"])
def test_a_picture_is_that_of_the_command(command, ending):
    command(f"solve tour 6 --symmetry rot90 --style lines --mono --bare -o theirs.{ending}")
    picture = boardsat.solve("tour", 6, symmetry="rot90").draw(style="lines", mono=True, bare=True)
    picture.save(f"ours.{ending}")
    held = {"svg": picture.svg().encode(), "png": picture.png(), "tex": picture.tikz().encode()}[ending]
    assert Path(f"ours.{ending}").read_bytes() == Path(f"theirs.{ending}").read_bytes() == held


def test_answers_draw_themselves_in_a_notebook():
    assert texts(boardsat.solve("place", 5)._repr_svg_()).count("♛\ufe0e") == 5
    assert texts(boardsat.heat("place", 8)._repr_svg_()).count("18") == 8
    assert texts(boardsat.Sheet(boardsat.solutions("quarter", 4))._repr_svg_()) == ["1", "2", "3", "4", "5"]
    assert "30 cells" in texts(boardsat.explain("tile", 8, tiles="domino", remove="a1,h8")._repr_svg_())
    assert boardsat.explain("place", 3)._repr_svg_() is None


def test_a_title_stays_text():
    title = r"\input{x} 5% <b> &amp;"
    picture = boardsat.solve("place", 4).draw(title=title)
    assert texts(picture._repr_svg_())[0] == title
    assert r"\textbackslash{}input\{x\} 5\% \textless{}b\textgreater{} \&amp;" in picture.tikz()


def test_what_cannot_be_drawn_is_refused_and_no_file_is_touched():
    Path("kept.pdf").write_text("kept")
    for mistake, cause in [
        (lambda: boardsat.solve("place", 4).draw().save("kept.pdf"), "choose from svg, png, tex"),
        (lambda: boardsat.solve("place", 4).draw(style="lines"), "belongs to tour"),
        (lambda: boardsat.explain("place", 3).draw(), "nothing to draw"),
        (lambda: boardsat.Sheet(boardsat.solutions("tile", 12, tiles="domino")), "the limit is 2000"),
        (lambda: boardsat.Sheet([None]), "a Solution"),
    ]:
        with pytest.raises(boardsat.InputError, match=cause):
            mistake()
    assert Path("kept.pdf").read_text() == "kept"
