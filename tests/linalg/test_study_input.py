import numpy as np
import pytest

from linalg.study.matrix_input import read_matrix

M = [[-1, 0.5], [3, 4]]


@pytest.mark.parametrize(
    "text",
    ["-1 .5; 3 4", "-1,1/2;3,4;", "−1 5e-1\n3 4\n", "-1, 0.5;\n3, 4;", "[-1 0.5; 3 4]", "A = [[-1, 1/2], [3, 4],]"]
    + [str(np.array(M)), repr(np.array(M, np.float32)), "-1\t0,5\n3\t4"],
)
def test_typed_forms(text):
    assert read_matrix(text).tolist() == M


def test_numpy_rows_that_wrap():
    X = np.arange(80.0).reshape(2, 40)
    assert np.array_equal(read_matrix(str(X)), X) and np.array_equal(read_matrix(repr(X)), X)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffa,b\r\n-1,0.5\r\n,\r\n\r\n3,4\r\n",
        "# note\n% note\n  -1   0.5  # first\n   3   4\n",
        "Title\n\nsize 1;size 2\n-1;0,5\n3;4\n",
        '"a","b"\n"-1","0,5"\n"3","4"\n',
        "\t-1\t0.5\t\n\t3\t4\t\n",
        ",a,b\nx,-1,0.5\ny,3,4\n",
        ",0,1\n0,-1,0.5\n1,3,4\n",
        "-1 0.5; 3 4",
    ],
)
def test_saved_forms(text, tmp_path):
    (tmp_path / "m.csv").write_bytes(text.encode())
    assert read_matrix(tmp_path / "m.csv").tolist() == M


@pytest.mark.parametrize(
    "text, cause",
    [
        ("1,5 2,5; 3,5 4,5", "decimal comma"),
        ("1,5, 2,5", "decimal comma"),
        ("1,000; 2,000", "decimal comma"),
        ("1 2; 3", "row 1 has 2, but row 2 has 1"),
        ("1 x; 3 4", "'x' is not a number"),
        ("1/0", "not a number"),
        ("1 1e999", "not finite"),
        ("[[1, 2], [3, 4]", "brackets"),
        (str(np.eye(50)), "left out"),
        ("", "no numbers"),
        ("absent.csv", "no file"),
    ],
)
def test_typed_mistakes(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_matrix(text)


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"1,234;2\n3;4", "decimals or thousands"),
        (b"1.234;2,5\n3;4", "decimals or thousands"),
        (b"1,2;3,4", "decimal comma"),
        (b"weight\n1,5\n2,5", "decimal comma"),
        (b"0,1\n1.5,2.5", "column numbers or data"),
        (b"a,b\n1,\n2,", "'b' is empty"),
        (b"1\t\t3\n\t5\t6", "line 1 has an empty entry"),
        (b"#N/A,#N/A\n1,2", "line 1: '#N/A'"),
        ("1 2".encode("utf-16"), "UTF-8"),
    ],
)
def test_doubtful_files(content, cause, tmp_path):
    (tmp_path / "m.csv").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        read_matrix(tmp_path / "m.csv")


def test_npy_is_read_without_pickle(tmp_path):
    np.save(tmp_path / "m.npy", M)
    assert read_matrix(str(tmp_path / "m.npy")).tolist() == M
    np.save(tmp_path / "m.npy", np.array(M, object))
    with pytest.raises(ValueError, match="pickle"):
        read_matrix(tmp_path / "m.npy")
