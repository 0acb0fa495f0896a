"""What the kernels need from the processor and Numba does not offer, as portable LLVM IR."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from gridwright.engine.compiled import kernel
from gridwright.engine.subroutines import inlined as inlined
from gridwright.engine.subroutines import subroutine as subroutine
from gridwright.engine.words.index import LANES

Mask = Any
"""An unsigned 64-bit set of letters, or of the words in a block."""
Pointer = Any

# The search allocates nothing, so it can do without reference counts.
entry_point = kernel(_nrt=False, no_cfunc_wrapper=True, error_model="numpy")

int64 = cast(Callable[[Any], int], np.int64)
"""Numba turns a mix of signed and unsigned into floats, and compiles anew for each integer type."""

NOTHING = np.uint64(0)
EVERYTHING = ~NOTHING
_ONE = np.uint64(1)


def instruction(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Numba's `intrinsic`: given argument types, return a signature and a generator of code."""
    return cast(Callable[..., Any], intrinsic(definition))


@instruction
def popcount(_typing: Any, mask: Any) -> Any:
    """How many bits are set."""
    return types.int64(types.uint64), lambda _context, builder, _, args: builder.ctpop(args[0])


@instruction
def lowest_bit(_typing: Any, mask: Any) -> Any:
    """The place of the lowest set bit."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.uint64), generate


@instruction
def pointer(_typing: Any, array: Any, offset: Any) -> Any:
    """`array[offset:]`, without the checks for negative indices that stop a loop vectorising."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])

    return types.CPointer(array.dtype)(array, types.int64), generate


@instruction
def gather_letters(
    _typing: Any, masks: Any, letters: Any, length: Any, rows: Any, count: Any
) -> Any:
    """For each of `LANES` positions at once, the letters that the words in `rows` have there:

    masks[lane] = union of bit(letters[row * length + lane]) for row in rows[:count]
    """

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        masks, letters, length, rows, count = args
        i8s, i64s = (ir.VectorType(ir.IntType(bits), LANES) for bits in (8, 64))
        union = cgutils.alloca_once_value(builder, i64s([0] * LANES))
        with cgutils.for_range(builder, count) as loop:
            row = builder.load(builder.gep(rows, [loop.index]))
            word = builder.gep(letters, [builder.mul(row, length)])
            codes = builder.load(builder.bitcast(word, i8s.as_pointer()), align=1)
            bits = builder.shl(i64s([1] * LANES), builder.zext(codes, i64s))
            builder.store(builder.or_(builder.load(union), bits), union)
        builder.store(builder.load(union), builder.bitcast(masks, i64s.as_pointer()), align=8)

    return types.void(masks, letters, types.int64, rows, types.int64), generate


@instruction
def filter_blocks(
    _typing: Any, kept: Any, blocks: Any, size: Any, table: Any, stride: Any, rows: Any, flip: Any
) -> Any:
    """Filter a bitset in one pass by the union of some rows of a table, and count what is left:

    kept[block] = blocks[block] & (flip ^ union of table[row * stride + block] for row in rows)

    `rows` is a mask that is not empty, and `size` is a multiple of `LANES`.
    """

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        kept, blocks, size, table, stride, rows, flip = args
        i64 = ir.IntType(64)
        vector = ir.VectorType(i64, LANES)
        zeros = vector([0] * LANES)
        count_bits = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector]), f"llvm.ctpop.v{LANES}i64"
        )

        def lanes_at(array: Any, offset: Any) -> Any:
            return builder.bitcast(builder.gep(array, [offset]), vector.as_pointer())

        flips = zeros
        for lane in range(LANES):
            flips = builder.insert_element(flips, flip, i64(lane))
        counts = cgutils.alloca_once_value(builder, zeros)
        union, untried = cgutils.alloca_once(builder, vector), cgutils.alloca_once(builder, i64)
        with cgutils.for_range_slice(builder, i64(0), size, i64(LANES)) as (block, _):
            builder.store(zeros, union)
            builder.store(rows, untried)
            next_row, done = builder.append_basic_block(), builder.append_basic_block()
            builder.branch(next_row)
            builder.position_at_end(next_row)
            mask = builder.load(untried)
            start = builder.mul(builder.cttz(mask, cgutils.true_bit), stride)
            more = builder.load(lanes_at(table, builder.add(start, block)), align=8)
            builder.store(builder.or_(builder.load(union), more), union)
            mask = builder.and_(mask, builder.sub(mask, i64(1)))
            builder.store(mask, untried)
            builder.cbranch(builder.icmp_unsigned("!=", mask, i64(0)), next_row, done)
            builder.position_at_end(done)
            before = builder.load(lanes_at(blocks, block), align=8)
            after = builder.and_(before, builder.xor(builder.load(union), flips))
            builder.store(after, lanes_at(kept, block), align=8)
            counted = builder.add(builder.load(counts), builder.call(count_bits, [after]))
            builder.store(counted, counts)
        total = i64(0)
        for lane in range(LANES):
            total = builder.add(total, builder.extract_element(builder.load(counts), i64(lane)))
        return total

    signature = kept, blocks, types.int64, table, types.int64, types.uint64, types.uint64
    return types.int64(*signature), generate


@inlined
def bit(place: int) -> Mask:
    return _ONE << np.uint64(place)


@inlined
def has_bit(mask: Mask, place: int) -> int:
    return int64((mask >> np.uint64(place)) & _ONE)


@inlined
def clear_lowest_bit(mask: Mask) -> Mask:
    return mask & (mask - _ONE)
