#include "runtime/values/stack_gauge.h"

#include <fmt/core.h>
#include <pthread.h>

#include <algorithm>
#include <system_error>

#include "runtime/values/errors.h"

namespace txsc::values {

StackGauge::StackGauge() {
  pthread_attr_t attributes;
  if (const int error = pthread_getattr_np(pthread_self(), &attributes)) {
    throw std::system_error(error, std::generic_category(), "cannot find the size of the stack");
  }
  void* lowest = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  end_ = reinterpret_cast<std::uintptr_t>(lowest) + std::min(reserveBytes, size / 4);
}

void StackGauge::refuse(const char* what) {
  throw Undecided({}, fmt::format("{} need more stack than there is (--max-depth sets its size)", what));
}

}  // namespace txsc::values
