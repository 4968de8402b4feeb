"""Read the results of models on single items: a row a model, a column a model, or long form.

read.py runs the steps. Each file becomes a `Part`: a known tool's log in read.py itself, and any
other table in plain.py, after sheet.py has converted its cells. merge.py lays the files over
each other, and meaning.py settles direction, scale and failed attempts. results.py has the records.
"""
