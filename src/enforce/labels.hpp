// The private data that each caller has read. A label lasts as long as its caller does.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "enforce/caller.hpp"
#include "enforce/memory.hpp"
#include "enforce/overlap.hpp"
#include "policy/flow.hpp"

namespace hubward::enforce {

struct Source : policy::Audience {
  /// A checkout of it that the caller works in, or "".
  std::string folder;
};

class Labels {
 public:
  explicit Labels(const Memory& memory) : memory_(memory) {}

  /// Call it before the caller gets the data. `text` is what was read, as far as that is known.
  Result<> add(const Caller& caller, const Source& source, std::string_view text = {}) const;
  Result<std::vector<Source>> of(const Caller& caller) const;
  Result<> clear(const Caller& caller) const;

  [[nodiscard]] bool knows(const Caller& caller) const;
  /// Those that have a label and have not ended.
  Result<std::vector<Caller>> callers() const;

  /// Compares a write with what the caller has read of one source.
  void compare(const Caller& caller, const Source& source, Overlap& overlap) const;

 private:
  Result<> enrol(const Caller& caller) const;
  Result<> forget(const Caller& caller) const;

  const Memory& memory_;
};

}  // namespace hubward::enforce
