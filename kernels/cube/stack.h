// The stack of a depth-first search that pops its nodes a batch at a time.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

namespace unshuffle::cube {

// Pushes are unchecked, after `reserve_more`.
template <class Node>
class Stack {
 public:
  int size() const { return size_; }
  Node& push() { return nodes_[size_++]; }

  // Valid until the next push.
  std::span<const Node> pop(int max_count) {
    const int count = std::min(max_count, size_);
    size_ -= count;
    return {nodes_.get() + size_, size_t(count)};
  }

  void reserve_more(int more) {
    if (size_ + more <= capacity_) return;
    capacity_ = 2 * (size_ + more);
    const std::unique_ptr<Node[]> old =
        std::exchange(nodes_, std::unique_ptr<Node[]>(new Node[capacity_]));
    std::copy_n(old.get(), size_, nodes_.get());
  }

 private:
  std::unique_ptr<Node[]> nodes_;
  int size_ = 0, capacity_ = 0;
};

}  // namespace unshuffle::cube
