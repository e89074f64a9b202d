#pragma once

#include <cstddef>
#include <cstdint>

namespace txsc::values {

/// How much is left of the stack of the thread that made it. The runtime asks wherever a model decides how deep it
/// recurses.
class StackGauge {
 public:
  StackGauge();

  /// The lowest address to use. What lies below it is for calls that do not ask.
  std::uintptr_t end() const { return end_; }
  std::size_t bytesLeft() const { return isLow() ? 0 : here() - end_; }
  bool isLow() const { return here() < end_; }
  /// Throws `Undecided` if it is low. `what` is in the plural.
  void requireRoomFor(const char* what) const {
    if (isLow()) refuse(what);
  }
  [[noreturn]] static void refuse(const char* what);

  static constexpr std::size_t reserveBytes = std::size_t{1} << 20;

 private:
  static std::uintptr_t here() { return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)); }

  std::uintptr_t end_;
};

}  // namespace txsc::values
