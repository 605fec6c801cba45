#pragma once

#include "base/problem.h"
#include "rules/context.h"

namespace ki {

const Rule& ruleFor(InputRule rule);

/// Reports the problems of one rule that reading found in the linted files.
void reportProblems(Context& context, InputRule rule);

template <InputRule Which>
void checkInput(Context& context) {
  reportProblems(context, Which);
}

}  // namespace ki
