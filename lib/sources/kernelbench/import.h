#pragma once

#include "sources/kernelbench/run_builder.h"

namespace ki::kernelbench {

inline constexpr SourceFlag kHostFolderFlag{
    "--host", "NAME", "for kernelbench, only this folder of results/timing", SourceFlag::Use::repeated};
inline constexpr SourceFlag kProblemFlag{"--problem", "TEXT",
                                         "For kernelbench, only the problems with such a text in their paths",
                                         SourceFlag::Use::filter};
inline constexpr SourceFlag kPrecisionFlag{"--precision", "DTYPE",
                                           "For kernelbench, what was timed: fp32, fp16 or bf16"};

/// Makes a run of every timing that it can. Throws an Error for options that do not suit the checkout.
Import importCheckout(const ImportRequest& request);

}  // namespace ki::kernelbench
