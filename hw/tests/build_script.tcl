# Runs the Nexys Video's build.tcl in tclsh, with stand-ins that record Vivado's commands.
# This checks the script's own logic. It cannot show that Vivado accepts the commands.

set script [file dirname [file normalize [info script]]]/../boards/nexys_video/build.tcl

# The commands that the script issues, each on a line, and then its error, if any.
proc run {arguments {slack 0.1} {pins divider/Q}} {
  set vivado [interp create]
  $vivado eval [list lassign [list $arguments [llength $arguments] $slack $pins] argv argc slack pins]
  $vivado eval {
    foreach command {
      set_msg_config read_verilog read_xdc synth_design create_generated_clock opt_design place_design
      phys_opt_design route_design report_utilization report_timing_summary write_bitstream
    } {
      proc $command args "append ::log \"$command \[join \$args]\\n\""
    }
    proc get_pins args { return $::pins }
    proc get_ports name { return $name }
    proc get_timing_paths check { return path }
    proc get_property {name path} { return $::slack }
    set log ""
  }
  set failed [catch {$vivado eval [list source $::script]} message]
  return [$vivado eval {set log}][expr {$failed ? "error: $message" : ""}]
}

proc expect {log pattern {wanted 1}} {
  if {[string match $pattern $log] != $wanted} {
    error "matching $pattern should give $wanted in:\n$log"
  }
}

set log [run {}]
expect $log "*-id Synth 8-4445 -new_severity ERROR\n*synth_design*BAUD=115200*DIVISOR=1\nopt_design*write_bit*"
expect $log "*/field_pkg.sv\n*/isa_pkg.sv\n*/radix_check.sv\n*/engine.sv\n*/sike_uart_link.sv\n*"
foreach {line path} [regexp -all -inline -line {^read_verilog -sv (.*\.sv)$} $log] {
  if {![string match *sike_nexys_video.sv $path] && ![file isfile $path]} {
    error "$path does not exist"
  }
}
expect [run {921600 50}] "*BAUD=921600*DIVISOR=2\ncreate_generated_clock*-divide_by 2 divider/Q\n*write_bit*"
expect [run {115200 25}] "*DIVISOR=4\ncreate_generated_clock*-divide_by 4 divider/Q\n*write_bit*"
foreach {log complaint} [list \
  [run {115200 60}] "100, 50 or 25 MHz" \
  [run {115200 50} 0.1 {}] "output was not found" \
  [run {} -0.1] "timing is not met" \
] {
  expect $log "*error: *$complaint*"
  expect $log *write_bitstream* 0
}
puts "ok  build.tcl"
