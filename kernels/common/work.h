// Work: a coroutine, so that a long computation reads as plain loops and can still pause.
#pragma once

#include <coroutine>
#include <exception>
#include <utility>

namespace unshuffle {

// A function that returns Work may `co_await` other Work, or std::suspend_always to pause.
class [[nodiscard]] Work {
 public:
  struct promise_type {
    Work* awaited = nullptr;
    std::exception_ptr error;

    Work get_return_object() { return Work(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { error = std::current_exception(); }
  };
  using Handle = std::coroutine_handle<promise_type>;

  Work(Work&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  ~Work() {
    if (handle_) handle_.destroy();
  }

  // Runs to the next pause. Returns true once the work is over.
  bool resume() {
    promise_type& promise = handle_.promise();
    if (promise.awaited && !promise.awaited->resume()) return false;
    promise.awaited = nullptr;
    if (!handle_.done()) handle_.resume();
    if (promise.error) std::rethrow_exception(promise.error);
    return handle_.done();
  }

  bool await_ready() { return resume(); }
  void await_suspend(Handle caller) { caller.promise().awaited = this; }
  void await_resume() {}

 private:
  explicit Work(Handle handle) : handle_(handle) {}
  Handle handle_;
};

}  // namespace unshuffle
