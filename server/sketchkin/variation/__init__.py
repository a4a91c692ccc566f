"""StrokeCoder: learn one example and draw it again, differently.

`learning.learn` studies the example (`anatomy`), tries changes on it (`trials`), and trains the
Transformer on patches made from them. `model.Model.vary` lets the network choose changes
(`sampling`), settles them (`rig`), recounts what repeats (`recount`) and checks the result.

Inside this package a drawing is centred, and its longer side is 100 units.
"""
