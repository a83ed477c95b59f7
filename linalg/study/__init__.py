"""Tools for the student: comparisons with numpy, worked explanations and figures."""
