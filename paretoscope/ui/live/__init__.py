"""The live view, which is how a page shows a scene: call `view.show(scene)`.

`view` answers the browser's requests, `ahead` computes frames before a drag needs them, and
`saving` makes a file of them.
"""
