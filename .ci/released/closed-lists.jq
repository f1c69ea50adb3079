# Reads rustdoc's JSON. Prints the lists that break a program when they grow: the items that an
# implementation of a trait must give, and the variants and fields that a pattern must name.
.index as $items
| $items[.root | tostring].name as $crate
| def members: map($items[tostring]);
  def names: map(.name) | sort | join(", ");
  def is_required:
    .inner
    | .function.has_body == false
      or (has("assoc_type") and .assoc_type.type == null)
      or (has("assoc_const") and .assoc_const.value == null);
  def is_exhaustive: .attrs | index("non_exhaustive") | not;
$items[]
| select(.crate_id == 0)
| "\($crate)'s \(.name)" as $name
| if .inner.trait then
    "\($name) requires: \(.inner.trait.items | members | map(select(is_required)) | names)"
  elif .inner.enum and is_exhaustive then
    "\($name) has only the variants: \(.inner.enum.variants | members | names)"
  else
    select(is_exhaustive)
    | .inner.struct.kind // .inner.variant.kind | objects
    | (.plain // .struct | values | select(.has_stripped_fields | not) | .fields),
      (.tuple | values | select(all))
    | "\($name) has only the fields: \(members | names)"
  end
