// Task: a coroutine, so that a long computation reads as plain loops and can still pause.
#pragma once

#include <coroutine>
#include <exception>
#include <utility>

namespace unshuffle {

// A function that returns a Task may `co_await` another Task, or std::suspend_always to pause.
class [[nodiscard]] Task {
 public:
  struct promise_type {
    Task* awaited = nullptr;
    std::exception_ptr error;

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { error = std::current_exception(); }
  };
  using Handle = std::coroutine_handle<promise_type>;

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  ~Task() {
    if (handle_) handle_.destroy();
  }

  // Runs to the next pause. Returns true once the task is over.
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
  explicit Task(Handle handle) : handle_(handle) {}
  Handle handle_;
};

}  // namespace unshuffle
