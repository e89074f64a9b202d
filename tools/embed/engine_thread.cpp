#include "tools/embed/engine_thread.h"

#include <chrono>
#include <utility>

#include "runtime/values/large_stack.h"
#include "tools/embed/txsc.h"

namespace txsc::inline embed {

EngineThread::EngineThread(const values::Limits& limits) {
  const auto live = [this] {
    giveTurn(Side::Engine);
    serve(Side::Engine);
  };
  thread_ = std::jthread([this, live, limits] {
    try {
      values::onLargeStack(live, limits);
    } catch (...) {
      thrown_ = std::current_exception();
      giveTurn(Side::Engine);
    }
  });
  serve(Side::Caller);
  if (thrown_) std::rethrow_exception(thrown_);
}

EngineThread::~EngineThread() { giveTurn(Side::Caller); }

void EngineThread::run(const Work& work) {
  if (std::exchange(isBusy_, true)) throw Error("a callback may not use the tester that calls it");
  const auto release = [](bool* isBusy) { *isBusy = false; };
  const std::unique_ptr<bool, decltype(release)> busy(&isBusy_);
  delegate(Side::Caller, work);
}

void EngineThread::delegate(Side own, const Work& work) {
  asked_ = &work;
  giveTurn(own);
  serve(own);
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
}

void EngineThread::serve(Side own) {
  for (;; giveTurn(own)) {
    awaitTurn(own);
    if (asked_ == nullptr) return;
    try {
      (*std::exchange(asked_, nullptr))();
    } catch (...) {
      thrown_ = std::current_exception();
    }
  }
}

/// Waking a thread takes longer than most steps, so it stays awake for a while.
void EngineThread::awaitTurn(Side own) {
  const auto bedtime = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
  while (turn_ != own && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
  if (turn_ == own) return;
  std::unique_lock lock(mutex_);
  turned_.wait(lock, [&] { return turn_ == own; });
}

void EngineThread::giveTurn(Side own) {
  {
    const std::lock_guard lock(mutex_);
    turn_ = own == Side::Caller ? Side::Engine : Side::Caller;
  }
  turned_.notify_one();
}

}  // namespace txsc::inline embed
