// libFuzzer's entry: any bytes are a segment of an index, behind a checksum that fits them. They
// are also lines of text, of which a segment is made and read back.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <tuple>

#include "base/text.hpp"
#include "codesearch/index/bloom_filter.hpp"
#include "codesearch/index/segment_builder.hpp"

namespace {

using namespace hubward;
using namespace hubward::index;

void read_as_segment(std::string_view input) {
  std::string bytes = std::string(offsetof(Header, blobs), '\0').append(input);
  const Header header{.checksum = checksum_of(bytes)};
  std::memcpy(bytes.data(), &header, offsetof(Header, blobs));
  const std::optional<Segment> segment = Segment::read(bytes);
  if (!segment) return;
  for (std::size_t number = 0; number < segment->blob_count(); ++number) {
    std::ignore = segment->blob(number);
  }
  Plan plan = plan_for_text(input);
  std::ignore = segment->select(plan);
  plan.join = Plan::Join::any;
  std::ignore = segment->select(plan);
}

void write_and_read_back(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  SegmentBuilder draft;
  for (const std::string_view line : lines) {
    const std::string lower = lowered(line);
    BloomBuilder maker(lower.size());
    maker.add(lower);
    std::vector<Trigram> trigrams = trigrams_of(lower);
    std::ranges::sort(trigrams);
    draft.add({}, {trigrams.begin(), std::ranges::unique(trigrams).begin()}, maker.bloom());
  }
  const std::string bytes = draft.finish();
  const std::optional<Segment> segment = Segment::read(bytes);
  for (std::size_t number = 0; const std::string_view line : lines) {
    if (!segment || !segment->select(plan_for_text(line)).has(number++)) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  read_as_segment(input);
  write_and_read_back(input);
  return 0;
}
