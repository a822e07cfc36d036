"""Accept or reject: the paper's text-processing systems and the default grader."""
