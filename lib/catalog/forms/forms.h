#pragma once

#include "catalog/intake.h"

namespace ki {

enum class Recognition : uint8_t {
  read,
  /// The document holds a manifest in a wrapper that is no input form, which has been reported.
  unknownForm,
  /// The document shows no sign of being a record.
  foreign,
};

/// Tells which input form a document is, and reads it.
Recognition readDocument(Intake& intake);

/// The problem of a document that had to be a record.
Problem unrecognizedDocument(Place place);

/// Reads `{run, protocol, environment}`, and returns the run if it is valid.
const Run* readBundle(Intake& intake, Node bundle, const std::string& pointer);

void readSubmission(Intake& intake);
/// Reports a manifest of the document that lies outside `read`, the one value that its form takes them from.
void refuseUnread(Intake& intake, Node read);

void readExportRow(Intake& intake);
void readApiResponse(Intake& intake);
void readPage(Intake& intake);

bool isSubmission(Node root);

/// Whether the value has our `apiVersion` or a known `kind`.
bool looksLikeManifest(Node node);

/// Whether it, or a value a few levels inside it, does.
bool holdsManifest(Node node, int levels = 5);

/// Reports what keeps `node` from being an object with no field but these. False if it is no object.
bool checkFields(Intake& intake, Node node, const std::string& pointer,
                 const std::vector<std::string_view>& fields);

}  // namespace ki
