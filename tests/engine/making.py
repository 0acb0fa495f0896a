"""Runs a maker of the catalogue without a service."""

import functools

from gridwright.engine.catalogue import makers
from gridwright.engine.limits import Limits
from gridwright.engine.maker import CheckContext, MakeContext
from gridwright.engine.watch import Watch
from gridwright.engine.words.alphabet import alphabet_for
from gridwright.engine.words.builtin import builtin_lists
from gridwright.engine.words.entry import make_entry
from gridwright.engine.words.layers import EntryList, Layers


@functools.cache
def builtin_layers(name="starter"):
    builtin = builtin_lists()[name]
    return Layers({name: EntryList(builtin.alphabet, builtin.entries())})


def layers_of(words, alphabet=None):
    alphabet = alphabet or alphabet_for()
    return Layers({"own": EntryList(alphabet, (make_entry(alphabet, word) for word in words))})


def make(kind, seed=0, layers=None, history=None, start_watch=Watch, **fields):
    """The puzzles and the result. `layers` takes the place of a stored list."""
    maker = makers()[kind]
    options = maker.options.model_validate(fields | ({"wordlists": ["own"]} if layers else {}))
    layers = layers or builtin_layers(*maker.list_names(options))
    maker.check(options, CheckContext(Limits(), layers.alphabet, None))
    return maker.make(
        options,
        MakeContext(seed, Limits(), lambda only_clued=False: layers, start_watch, None, history),
    )
