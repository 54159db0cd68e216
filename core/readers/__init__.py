"""From a file to a data set. `files.read` takes these steps, and is the place to start reading.

bytes to a Grid of text cells      formats, text; delimited, arff, workbook
where the table lies, a Frame      header, course, orange
rows to a Table of Columns         body, collect
a role and a kind for each column  known, roles, kinds, target; for a test file, matching
columns to a Dataset               encode, values

Images take a shorter way, through pbm and images. Each step records its guesses in Notes.
"""
