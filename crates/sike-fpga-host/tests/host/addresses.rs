//! The names of devices. Nothing here is opened.

use sike_fpga_host::Address;

#[test]
fn addresses_print_in_their_full_form() {
    for (text, full) in [
        ("uart:/dev/ttyUSB0@115200", "uart:/dev/ttyUSB0"),
        ("uart:COM3@9600", "uart:COM3@9600"),
        ("uart:/a@b:c@115200", "uart:/a@b:c@115200"),
        ("pcie:3B:00.1", "pcie:0000:3b:00.1"),
        ("vfio:10000:ff:1f.7", "vfio:10000:ff:1f.7"),
        ("xdma:/dev/xdma0_user", "xdma:/dev/xdma0_user"),
    ] {
        let address: Address = text.parse().unwrap();
        assert_eq!((address.to_string().as_str(), full.parse()), (full, Ok(address)));
    }
}

#[test]
fn malformed_addresses_say_what_is_expected() {
    for (texts, hint) in [
        (&["", "uart:", "/dev/ttyUSB0", "usb:1"][..], "uart:PATH"),
        (&["uart:a@0", "uart:a@fast", "uart:@9600"], "baud rate"),
        (&["pcie:../../x:00.0", "pcie:1:20.0", "vfio:1:0.8", "pcie:+1:0.0", "pcie:1"], "lspci"),
    ] {
        for text in texts {
            let message = text.parse::<Address>().unwrap_err().to_string();
            assert!(message.contains(hint), "{text}: {message}");
        }
    }
}
