"""The live view, which is how a page shows a scene: call `view.show(scene)`.

`view` answers the browser's requests, `frames` shares frames and computes them ahead, and
`saving` makes a file of them.
"""
