"""Read the files of known evaluation and tuning tools by what they state, without guessing.

read.py offers a `ToolFile` (file.py) to each tool's reader, which answers None unless the file has
that tool's signature. A reader lists what it found as a `Report`, of which report.py makes a table,
or as an `ItemLog` of results on single items. The other files hold the readers.

The readers were checked against:

    lm-evaluation-harness   the source of 0.3.0 and 0.4.13, and public results of 0.4
    lighteval               the source of 0.13.0, and a public file
    MTEB                    the source of 2.28.3, and a public file of 2.11
    Inspect                 a log made with 0.3.298, and public logs of 0.3.138 and 0.3.180
    HELM                    the source of 0.5.16, and a public table
    OpenCompass             the source of 0.5.4, and public summaries
    Optuna                  output of 5.1.0, and a public file
    Ax                      the source of 1.3.1, and public files
    scikit-learn            output of 1.9.1, and a public file
    AutoGluon               our own examples only
    Weights & Biases        a public CSV
    MLflow                  output of 3.18.2, and a public CSV
    promptfoo               its published examples, and the source of its CSV export
"""
