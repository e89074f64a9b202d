// Where generated code and the runtime meet. A change to a layout here, or to the tags in value.h, needs a new version.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  TXSC_ABI_VERSION = 2,

  TXSC_TAG_MASK = 7,
  TXSC_CELL_TAG = 1,
  TXSC_FAILURE_TAG = 3,
  TXSC_OPEN_TAG = 5,

  /// A cell's shape is its constructor, shifted by this much, plus its number of fields.
  TXSC_FIELD_COUNT_BITS = 12,
  /// Constructors are numbered below this. The runtime's own kinds of cell follow.
  TXSC_CONSTRUCTOR_LIMIT = 0xFFFF0,
};

/// A `values::Value`. It belongs to the heap of the context, and no collection runs during a call.
typedef uint64_t TxscValue;

/// A constructor's fields follow it.
typedef struct TxscCell {
  uint32_t marks;  ///< the runtime's; 0 in a new cell
  uint32_t shape;
} TxscCell;

/// How every String starts.
typedef struct TxscString {
  TxscCell cell;
  uint32_t bytes;
  uint32_t characters;
} TxscString;

/// The free part of the heap.
typedef struct TxscRoom {
  char* next;
  char* end;
} TxscRoom;

/// All that generated code can reach. A call that does not return leaves by `longjmp`.
typedef struct TxscContext TxscContext;
struct TxscContext {
  /// Calls and loops go on while the stack pointer is above this. Another thread raises it to stop them.
  uintptr_t stackLimit;
  TxscRoom room;
  const TxscValue* literals;  ///< by `LiteralId`
  uint64_t mayAssume;         ///< whether code may run that assumes small Ints and no failure

  /// The stack limit was passed. Does not return.
  void (*stop)(TxscContext* context, uint32_t function);
  /// An assumption was wrong: starts the outermost call again, without `mayAssume`. Does not return.
  void (*retry)(TxscContext* context);
  /// For when the room is too small.
  char* (*allocate)(TxscContext* context, uint32_t function, uint64_t bytes);
  /// The result of a strict operation on one or two operands, neither a failure.
  TxscValue (*apply)(TxscContext* context, uint32_t expression, TxscValue first, TxscValue second);
  TxscValue (*concatenate)(TxscContext* context, uint32_t expression, const TxscValue* parts, uint64_t count);
  /// Compares two cells; gives a Bool.
  TxscValue (*equal)(TxscContext* context, TxscValue left, TxscValue right);
  /// Probed code tells of a comparison's operands, or gives twice the Bool on which an IF or a connective branches.
  void (*probe)(TxscContext* context, uint32_t expression, TxscValue left, TxscValue right);
};

typedef TxscValue (*TxscFunction)(TxscContext* context, const TxscValue* arguments);

/// The one symbol that generated code defines, as `txscModule`.
typedef struct TxscModule {
  uint64_t version;
  const char* program;  ///< from `ir::serialise`; empty under the JIT, whose caller holds the program
  uint64_t programBytes;
  const TxscFunction* functions;  ///< by `FunctionId`
  const TxscFunction* probed;     ///< with probes: formulas of behaviours that branch, recursion on standard sorts
} TxscModule;

#ifdef __cplusplus
}
#endif
