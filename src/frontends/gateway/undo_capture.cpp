#include "frontends/gateway/undo_capture.hpp"

namespace hubward::gateway {

bool has_inverse(const classify::ApiRequest&) { return false; }
void record_api_write(undo::WriteRecorder&, const github::Api&, const classify::ApiRequest&,
                      const std::function<Result<Json>()>& send) {
  std::ignore = send();
}
void record_ref_update(undo::WriteRecorder&, const std::string&, const push::RefReading&) {}

}  // namespace hubward::gateway
