#pragma once

#include "authoring/submission.h"

namespace ki {

/// The registry's OperationSpec of a Definition of FlashInfer-Bench or SOL-ExecBench. It keeps the order of
/// the inputs and of the outputs.
ManifestRef operationOfDefinition(Node definition);

}  // namespace ki
