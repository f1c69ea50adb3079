# Differences between a release and today that break no program. This script edits both listings
# before they are compared. Each rule has its reason.

# Programs cannot name these two traits.
/^impl.* !?(Freeze|UnsafeUnpin) for /d
# Rustdoc's conditions for these name the types of private fields. Whether they hold is compared.
s/^(impl.* (Unpin|UnwindSafe|RefUnwindSafe) for .*) where .* \[/\1 [/

# No other crate can implement ParameterSet. These items of it were hidden, and so not promised.
/^sike_kem's ParameterSet requires:/d
/^pub (const|fn) sike_kem::[A-Za-z0-9:]+::(DATA|COMPRESSION|with_record)\b/d
s/(::ParameterSet: )Sealed \+ /\1/
# SetPrime implies SmoothPrime.
s/(::ParameterSet::Prime: .*)SetPrime/\1SmoothPrime/

# A fixed order of fields only promises more.
s/^#\[repr\(C\)\] (pub struct sike_curve::Point<)/\1/
