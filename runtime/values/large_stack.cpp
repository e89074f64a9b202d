#include "runtime/values/large_stack.h"

#include <fmt/core.h>
#include <pthread.h>

#include <algorithm>
#include <exception>
#include <system_error>

#include "runtime/values/stack_gauge.h"

namespace txsc::values {
namespace {

/// For the runtime's own frames above native code. Below it, GMP keeps temporaries in the reserve.
constexpr std::size_t bytesAbove = std::size_t{8} << 20;
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t frameGrowth = 8;
#else
constexpr std::size_t frameGrowth = 1;
#endif

std::size_t nativeBytes(const Limits& limits) {
  constexpr std::size_t beyondAnyMemory = std::size_t{1} << 40;
  return std::min(limits.maxDepth, beyondAnyMemory) * Limits::bytesPerCall;
}

struct Job {
  const std::function<void()>& work;
  std::exception_ptr thrown;

  static void* run(void* self) {
    auto& job = *static_cast<Job*>(self);
    try {
      job.work();
    } catch (...) {
      job.thrown = std::current_exception();
    }
    return nullptr;
  }
};

}  // namespace

void onLargeStack(const std::function<void()>& work, const Limits& limits) {
  Job job{work};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, (bytesAbove + nativeBytes(limits)) * frameGrowth + StackGauge::reserveBytes);
  pthread_t thread;
  const int error = pthread_create(&thread, &attributes, Job::run, &job);
  pthread_attr_destroy(&attributes);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(),
                            fmt::format("cannot make a stack for {} calls (--max-depth)", limits.maxDepth));
  }
  pthread_join(thread, nullptr);
  if (job.thrown) std::rethrow_exception(job.thrown);
}

std::uintptr_t deepestStackAddress(const Limits& limits) {
  // Depth counts from here, with a margin for the runtime's frames between this one and a call.
  constexpr std::size_t margin = std::size_t{256} << 10;
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  return std::max(StackGauge().end(), here - std::min(here, margin + nativeBytes(limits)));
}

}  // namespace txsc::values

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

/// Runs before a throw or a jump. The sanitizer's own version gives up more than 64 MB down a stack, and then reports
/// faults in the frames that were left.
extern "C" __attribute__((no_sanitize_address)) void __asan_handle_no_return() {
  constexpr std::ptrdiff_t latestFrames = 64 << 10;
  thread_local char* previous = nullptr;
  pthread_attr_t attributes;
  pthread_getattr_np(pthread_self(), &attributes);
  void* lowest = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  char* const here = static_cast<char*>(__builtin_frame_address(0));
  const std::ptrdiff_t used = static_cast<char*>(lowest) + size - here;
  // It also runs in each frame that an exception passes. Those above were cleared at the throw.
  const bool passesOn =
      previous != nullptr && here >= previous && (std::uncaught_exceptions() > 0 || std::current_exception());
  previous = here;
  __asan_unpoison_memory_region(here, passesOn ? std::min(used, latestFrames) : used);
}
#endif
