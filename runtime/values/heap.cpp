#include "runtime/values/heap.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "runtime/values/cells.h"
#include "runtime/values/errors.h"

namespace txsc::values {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;
constexpr std::size_t smallestChunk = megabyte / 4, largestChunk = 32 * megabyte;
constexpr std::size_t hugePageChunk = 4 * megabyte;
/// Freed memory beyond this goes back to the system.
constexpr std::size_t spareBytes = 32 * megabyte;

std::size_t sizeOf(Value boxed) {
  if (boxed.isOpen()) return sizeof(OpenTerm) + openTerm(boxed).operands().size_bytes();
  switch (kindOf(cellOf(boxed))) {
    case Kind::LargeInt: return sizeof(LargeInt) + layoutOf<LargeInt>(boxed).limbs().size_bytes();
    case Kind::FlatString: return sizeof(TxscString) + wholeWords(layoutOf<TxscString>(boxed).bytes);
    case Kind::Slice: return sizeof(Slice);
    case Kind::Buffer: return layoutOf<Buffer>(boxed).size;
    default: return sizeof(TxscCell) + fieldsOf(boxed).size_bytes();
  }
}

Values referencesOf(Value boxed) {
  if (boxed.isCell() && kindOf(cellOf(boxed)) == Kind::Slice) return {&layoutOf<Slice>(boxed).owner, 1};
  return partsOf(boxed);
}

}  // namespace

void Heap::Unmap::operator()(char* memory) const { munmap(memory, size); }

Heap::Heap(TxscRoom& room, std::size_t maxBytes) : room_(room), maxBytes_(maxBytes) { room_ = {}; }

Value Heap::record(std::uint32_t constructor, Values fields, std::uint64_t tag) {
  auto* cell = new (allocate(sizeof(TxscCell) + fields.size_bytes())) TxscCell{0, shapeOf(constructor, fields.size())};
  std::ranges::copy(fields, reinterpret_cast<Value*>(cell + 1));
  return tagged(cell, tag);
}

void Heap::addChunk(std::size_t leastBytes) {
  if (old_.empty() && bytes() + leastBytes > maxBytes_) {
    throw Undecided({},
                    fmt::format("values take more than {} MB; one may grow without end (--max-memory sets the limit)",
                                maxBytes_ / megabyte));
  }
  const std::size_t wanted =
      std::max(leastBytes, std::clamp(std::bit_floor(chunkBytes_ / 2), smallestChunk, largestChunk));
  const auto spare =
      std::ranges::find_if(spare_, [&](const Chunk& chunk) { return chunk.get_deleter().size >= leastBytes; });
  if (spare != spare_.end()) {
    chunks_.push_back(std::move(*spare));
    spare_.erase(spare);
  } else {
    void* memory = mmap(nullptr, wanted, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
      throw Undecided({}, fmt::format("the system has no memory for more than {} MB of values, which is less than "
                                      "--max-memory allows",
                                      bytes() / megabyte));
    }
    if (wanted >= hugePageChunk) madvise(memory, wanted, MADV_HUGEPAGE);
    // Or the supervisor of each job's system would hold a copy of the values of all jobs.
    madvise(memory, wanted, MADV_DONTFORK);
    chunks_.emplace_back(static_cast<char*>(memory), Unmap{wanted});
  }
  const std::size_t size = chunks_.back().get_deleter().size;
  chunkBytes_ = bytes() + size;
  room_ = {chunks_.back().get(), chunks_.back().get() + size};
}

std::vector<Heap::Chunk> Heap::takeChunks() {
  room_ = {};
  chunkBytes_ = 0;
  return std::exchange(chunks_, {});
}

void Heap::recycle(std::vector<Chunk> chunks) {
  std::size_t kept = 0;
  for (const Chunk& chunk : spare_) kept += chunk.get_deleter().size;
  for (Chunk& chunk : chunks) {
    kept += chunk.get_deleter().size;
    if (kept <= spareBytes) spare_.push_back(std::move(chunk));
  }
}

void Heap::makePermanent(Values values) {
  for (const Value value : values) {
    if (!value.isInline()) cellOf(value).marks |= permanentMark;
  }
  permanent_ = takeChunks();
}

void Heap::collect(const std::function<void(const Relocate&)>& roots) {
  old_ = takeChunks();
  roots([this](Value root) { return relocate(root); });
  recycle(std::exchange(old_, {}));
}

Value Heap::relocate(Value root) {
  const auto holdsRoot = [&](const Chunk& chunk) {
    return root.bits - reinterpret_cast<std::uint64_t>(chunk.get()) < chunk.get_deleter().size;
  };
  if (root.isInline() || std::ranges::any_of(chunks_, holdsRoot)) return root;
  const Value moved = move(root);
  while (!unmoved_.empty()) {
    Value* reference = unmoved_.back();
    unmoved_.pop_back();
    *reference = move(*reference);
  }
  return moved;
}

Value Heap::move(Value value) {
  const std::uint64_t tag = value.bits & TXSC_TAG_MASK;
  auto* cell = reinterpret_cast<TxscCell*>(value.bits - tag);
  if ((cell->marks & (movedMark | permanentMark)) != 0) return tagged(&cellOf(value), tag);

  const std::size_t size = sizeOf(value);
  const Value copy = tagged(std::memcpy(allocate(size), cell, size), tag);
  const std::uint64_t forward = copy.bits - tag + movedMark;
  std::memcpy(cell, &forward, sizeof forward);
  for (const Value& reference : referencesOf(copy)) {
    if (!reference.isInline()) unmoved_.push_back(const_cast<Value*>(&reference));
  }
  return copy;
}

}  // namespace txsc::values
