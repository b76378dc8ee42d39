"""What a random program can read and write: variables and tables that each hold a pair of floats."""

import numpy as np
import tensorflow as tf

v1, raw = tf.compat.v1, tf.raw_ops

KEYS = np.int64([0, 1])


class ReferenceVariable:
    fits_functions = False

    def __init__(self, value):
        self.tracked = v1.Variable(value, name="reference", use_resource=False)

    def read(self, veiled):
        """The product is a copy: the read of a reference shares the variable's buffer."""
        return veiled(self.tracked.read_value()) * 0.5

    def write(self, value, veiled):
        return v1.assign(self.tracked, tf.sin(value)).op


class ResourceVariable:
    fits_functions = True

    def __init__(self, value):
        self.tracked = tf.Variable(value, name="resource")

    def read(self, veiled):
        return tf.reshape(raw.ReadVariableOp(resource=veiled(self.tracked.handle), dtype=tf.float32), [2])

    def write(self, value, veiled):
        return raw.AssignVariableOp(resource=veiled(self.tracked.handle), value=value)


class MutableTable:
    fits_functions = True

    def __init__(self, value):
        self.tracked = tf.lookup.experimental.MutableHashTable(tf.int64, tf.float32, -1.0)

    def read(self, veiled):
        handle = veiled(self.tracked.resource_handle)
        return tf.reshape(raw.LookupTableFindV2(table_handle=handle, keys=KEYS, default_value=-1.0), [2])

    def write(self, value, veiled):
        return raw.LookupTableInsertV2(
            table_handle=veiled(self.tracked.resource_handle), keys=KEYS, values=value
        )


class StaticTable:
    fits_functions = True

    def __init__(self, value):
        self.tracked = tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(KEYS, value), -1.0)

    def find(self, keys):
        return self.tracked.lookup(keys)


class ReferenceTable:
    """Only the name of its node tells one from another."""

    fits_functions = False

    def __init__(self, value):
        self.tracked = raw.HashTable(key_dtype=tf.int64, value_dtype=tf.float32, use_node_name_sharing=True)
        fill = raw.InitializeTable(table_handle=self.tracked, keys=KEYS, values=value)
        v1.add_to_collection(v1.GraphKeys.TABLE_INITIALIZERS, fill)

    def find(self, keys):
        return raw.LookupTableFind(table_handle=self.tracked, keys=keys, default_value=-1.0)


class State:
    """The `cells` are written in one order. The `counter` is only added to, so its updates need no order."""

    def __init__(self, chance):
        def draw(kinds, counts):
            kinds = [each for each in kinds if each.fits_functions or not tf.executing_eagerly()]
            return [chance.choice(kinds)([1.0, index + 2.0]) for index in range(chance.choice(counts))]

        self.cells = draw([ResourceVariable] * 3 + [ReferenceVariable] * 2 + [MutableTable], [0, 1, 1, 2])
        self.tables = draw([StaticTable, ReferenceTable], [0, 0, 1, 2])
        self.counter = tf.Variable(0.0, name="counter") if chance.random() < 0.6 else None
        self.weight = None
        self.has_unordered_asserts = False

    def reset(self):
        """The ops that give every cell, and the counter, a known value."""
        writes = [
            cell.write(tf.constant([0.25, index - 1.5]), _plain) for index, cell in enumerate(self.cells)
        ]
        return writes + ([] if self.counter is None else [self.counter.assign(8.0, read_value=False)])

    def read(self):
        values = {f"cell{index}": -cell.read(_plain) for index, cell in enumerate(self.cells)}
        return values | ({} if self.counter is None else {"counter": -self.counter})


def _plain(value):
    return value
