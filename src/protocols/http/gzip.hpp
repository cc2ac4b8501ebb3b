#pragma once

#include "protocols/http/message_reader.hpp"

namespace hubward::http {

/// Returns a source of the decompressed body. Its pieces are small, however well the input packs.
BodySource gunzipped(BodySource source);

}  // namespace hubward::http
