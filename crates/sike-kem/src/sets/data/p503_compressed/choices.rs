Choices { message_bits: 250, non_square: 2, is_p_odd: false, windows: [4, 2] }
