Choices { message_bits: 299, non_square: 5, is_p_odd: false, windows: [3, 3] }
