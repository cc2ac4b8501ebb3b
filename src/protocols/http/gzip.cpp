#include "protocols/http/gzip.hpp"

#include <vector>

#define ZLIB_CONST
#include <zlib.h>

namespace hubward::http {
namespace {

class Inflater {
 public:
  explicit Inflater(BodySource source) : source_(std::move(source)) {
    constexpr int with_gzip_header = 16;
    inflateInit2(&state_, MAX_WBITS + with_gzip_header);
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&state_); }

  // NOLINTBEGIN(*-reinterpret-cast): zlib takes unsigned bytes.
  Result<std::string_view> read() {
    while (!has_ended_) {
      state_.next_out = reinterpret_cast<Bytef*>(output_.data());
      state_.avail_out = static_cast<uInt>(output_.size());
      const int code = inflate(&state_, Z_NO_FLUSH);
      has_ended_ = code == Z_STREAM_END;
      if (!has_ended_ && code != Z_OK && code != Z_BUF_ERROR) return damaged();
      if (state_.avail_out < output_.size()) {
        return std::string_view(output_.data(), output_.size() - state_.avail_out);
      }
      if (has_ended_) break;
      const std::string_view piece = TRY(source_());
      if (piece.empty()) return damaged();
      state_.next_in = reinterpret_cast<const Bytef*>(piece.data());
      state_.avail_in = static_cast<uInt>(piece.size());
    }
    if (state_.avail_in > 0 || !TRY(source_()).empty()) return damaged();
    return std::string_view();
  }
  // NOLINTEND(*-reinterpret-cast)

 private:
  static Failure damaged() { return fail(ErrorKind::usage, "the body is not valid gzip"); }

  BodySource source_;
  z_stream state_{};
  std::vector<char> output_ = std::vector<char>(64_KiB);
  bool has_ended_ = false;
};

}  // namespace

BodySource gunzipped(BodySource source) {
  return std::bind_front(&Inflater::read, std::make_shared<Inflater>(std::move(source)));
}

}  // namespace hubward::http
