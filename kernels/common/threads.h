// Running one function on several threads.
#pragma once

#include <future>
#include <vector>

namespace unshuffle {

// Calls body(0) ... body(threads - 1) at once, waits for them, and passes on what any one throws.
// The calls must not wait for each other: a browser has no threads and runs them in turn.
template <class Body>
void on_threads(int threads, Body body) {
#ifdef __EMSCRIPTEN__
  for (int thread = 0; thread < threads; ++thread) body(thread);
#else
  std::vector<std::future<void>> others;
  for (int thread = 1; thread < threads; ++thread) {
    others.push_back(std::async([&body, thread] { body(thread); }));
  }
  body(0);
  for (auto& other : others) other.get();
#endif
}

}  // namespace unshuffle
