//! The four compressed sets. Their bases differ from those of the other sets.

use super::{Compression, strategy::splits};
use crate::params::{Data, Limbs, ParameterSet, Version};
use sike_compress::{Coordinates, Layout, SmoothPrime};
use sike_curve::Torsion;
use sike_fp::limbs_from_hex;
use sike_fp::primes::{P434, P503, P610, P751};

const fn element_bytes<P: SmoothPrime>() -> usize {
    2 * P::MODULUS.bits.div_ceil(8)
}

const fn public_key_bytes<P: SmoothPrime>() -> usize {
    3 * (P::MODULUS.bits - P::E2).div_ceil(8) + element_bytes::<P>() + 3
}

/// Each basis lists the real and the imaginary part of x(P), x(Q) and x(P − Q). The windows keep
/// the tables smaller than those of Microsoft's library.
macro_rules! compressed_set {
    (
        $set:ident, $name:literal, $prime:ident, message = $message:literal,
        message_bits = $message_bits:literal, non_square = $non_square:literal,
        is_p_odd = $is_p_odd:literal, windows = [$two:literal, $three:literal],
        combs = $combs:ident, tables = $tables:literal,
        $([$($real:literal, $imaginary:literal,)+])+
    ) => {
        #[doc = concat!("The parameter set ", $name, ".")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $set;

        impl ParameterSet for $set {
            const NAME: &'static str = $name;
            const VERSION: Version = Version::Final;
            const COMPRESSED: bool = true;
            const E3: usize = $prime::E3;

            type Prime = $prime;
            type PublicKeyBytes = [u8; public_key_bytes::<$prime>()];
            type SecretKeyBytes = [u8; $message + $prime::E2.div_ceil(8)
                + public_key_bytes::<$prime>() + element_bytes::<$prime>()];
            type SeedBytes = [u8; $message + $prime::E2.div_ceil(8)];
            type CiphertextBytes =
                [u8; 4 * $prime::E2.div_ceil(8) + element_bytes::<$prime>() + 2 + $message];
            type SharedSecretBytes = [u8; $message];
            type MessageBytes = [u8; $message];
            type InvariantBytes = [u8; element_bytes::<$prime>()];

            const DATA: &'static Data<Limbs<Self>> = &Data {
                bases: [$([$([limbs_from_hex($real), limbs_from_hex($imaginary)]),+]),+],
                #[cfg(feature = "tables")]
                tables: Some(&crate::params::tables::$combs::TABLES),
                #[cfg(not(feature = "tables"))]
                tables: None,
            };

            const COMPRESSION: Option<&'static Compression<$prime>> = {
                const TWO: Layout = Layout { torsion: Torsion::Two($prime::E2), window: $two };
                const THREE: Layout = Layout { torsion: Torsion::Three($prime::E3), window: $three };
                // A static, so that only this crate evaluates it, and programs hold one copy.
                static CONSTANTS: Compression<$prime> = Compression {
                    message_bits: $message_bits,
                    non_square: $non_square,
                    splits: &splits::<{ $prime::E3 - 1 }>(),
                    layouts: [TWO, THREE],
                    is_p_odd: $is_p_odd,
                    coordinates: [
                        Coordinates::new(TWO, include_bytes!(concat!($tables, "-two.bin"))),
                        Coordinates::new(THREE, include_bytes!(concat!($tables, "-three.bin"))),
                    ],
                };
                Some(&CONSTANTS)
            };

            #[inline(never)]
            fn with_record<F: Copy, T>(fill: F, work: impl FnOnce(&mut [F]) -> T) -> T {
                // The walks by 3 record two elements for each of their steps, which is less.
                work(&mut [fill; 3 * ($prime::E2 / 2)])
            }
        }
    };
}

compressed_set! {
    SikeP434Compressed, "SIKEp434_compressed", P434, message = 16,
    message_bits = 215, non_square = 2, is_p_odd = true, windows = [4, 3],
    combs = p434_compressed, tables = "tables/p434",
    [
        "2f757834ca38e9a149ee9aa469f5f7044f21e0ffc2212177c82d7c3d452068f1559130263ce33e3bed841e332d937fab2bc089e57bda",
        "123ee239322133d147deeb520b4a0aac93ccd6e3505f6b8b5e30795a01c01ee1185cbf10f5a9420e1aa3eaf6013ff0232202a614d2ae",
        "1f23cf1b907edebdb6bc4ab18c1e62ca20ea3437d5d58ec34981f17d2cfaec244241d8494af8ac8c1a359a0ba41676f2e0b4d0605c092",
        "98667831535e5e02562db217bd86f84b9830aad60641454ae862502180913e1798d613d596760ae93f0c143fd6438e99d2a501379355",
        "98a2f720085c56a0bee73ec958da5ee05c6c4e99e0c500c7c2edff10a43356ff83f1d082b5cf6d37f0bf7857671178fa05e09636f391",
        "1e1e1ad8568a69c98e3056bccf9d30b173824682af0462e0da7666626e399e428e8737cbe44e6a8c045332e6935c269b709f31dd34330",
    ]
    [
        "f71fb8fc6f964822d12d074481812956404096d7a1b9f6a36cd0dac0ba3a0d05fef8de7c9349a293aa509f917803b3312818e432a58c",
        "22d55e6bb29677f76c41a57a67c327af70e7032ddc3fbe5988d76982e32acdbbe9af02efc1e0e7ead887a8c19b849170e15e7aa0d797e",
        "f71fb8fc6f964822d12d074481812956404096d7a1b9f6a36cd0dac0ba3a0d05fef8de7c9349a293aa509f917803b3312818e432a58c",
        "6c9405c49dced859bbc2a1ea42400cf4e07fe7aeaa81828e9044ad1cd532441650fd103e1f18152778573e647b6e8f1ea1855f28681",
        "1606c450113a835a7a52f6a6a70c86d9225ddb1d8a858748bf544890b1610299bff5f715d56438d0c69fa211284a8149c3edfb42c18fd",
        "0",
    ]
}

compressed_set! {
    SikeP503Compressed, "SIKEp503_compressed", P503, message = 24,
    message_bits = 250, non_square = 2, is_p_odd = false, windows = [4, 2],
    combs = p503_compressed, tables = "tables/p503",
    [
        "1b3b05b5b16ab751539381bc40c380bbca4c51f83be1a133c120ff512af82fd1b48dc301a68cbf26cb9cb9168276922641449a235ef7de9ebe4bf6195ae5bc",
        "8eb09019a3b1e83624f58a80a2f3b0dcc51ccad5e184b9ae75909cf081d4905b1da2cc0fcaa5534e63cf4376017f91b04770db0747bde00d867812667c39d",
        "127e2a93acc146dbaff1736c05a6abc1d7a2047acac67d8376664f752bf0c165bc83591a13345294684ca7905472fb7b42cf74279a103c1160a9079897f7fe",
        "1d4e448a987a387135e53ae756d50bfe338041156e468df8496fac2fee3159d54e45a77375ee61ce7a424dedf5e8cd76be3081ea3a0f82adf1dc7a27fed74",
        "1ed5a3856af031a9f37c2b74301ab48806000b840b5ed2ce216dda4ba4e182fa9c323a470100de379c00923a7a6773f2cfdde9fb645fc3989dbc053d8e2c7d",
        "948fcdc0efc46b38b8f7ed2cb5680ad864615302c29d918e2efd2d317db130ac1badcacc460e7b9888640b304ff9e0d0fa616be343270af1d8be1829461eb",
    ]
    [
        "3baa0e33084960851b2bb68cf94538c43cfa2b2b296274cd9152844b843fcef12839e7e2ad41a90134a0dec1d94b530fb5a80fddae6368c29e5cf843265ab3",
        "29ece7e26371d6655304a6b910da930db682f5b3d1c4c529677609035c8d78df285757cb2575fcd2eec2fb7edc995788693e21ce005b62e8a8c2cb75a3b01f",
        "3baa0e33084960851b2bb68cf94538c43cfa2b2b296274cd9152844b843fcef12839e7e2ad41a90134a0dec1d94b530fb5a80fddae6368c29e5cf843265ab3",
        "167a0d5f1dac47faf2c2172166ca3d0de573d2c7acb8e9e9a0e5d11eb55a27ccd7a8a834da8a032d113d04812366a87796c1de31ffa49d17573d348a5c4fe0",
        "264cbc7895ff5beed9e74868e7c16a90c73fff80f0e8a0e806bc315c24ba51ae9a3420a8c0ff491c72ec37911ad5d091dbb1fc9fcf2360ad730eded5b4f2e1",
        "0",
    ]
}

compressed_set! {
    SikeP610Compressed, "SIKEp610_compressed", P610, message = 24,
    message_bits = 299, non_square = 5, is_p_odd = false, windows = [3, 3],
    combs = p610_compressed, tables = "tables/p610",
    [
        "181858998c9aa9597f380dc28abf6173f83f84a8fd45b0205b42bceffeb609f11b084205ec9f17599b72156752be0d8931686bfb9a6582ee8d23460dedf110bc4e0e92734cec7d75ec902001d",
        "1d339c0ce6b50439456960903a352b207bdbf7ed2188d1f242d8f96be97dc4fdab9fe77a7cb98619f53292b44ebe7e26a0344e8e3e184b43578ce0dca512d5d089efe77d25dcdf3b81c74b30",
        "1aaaf04fffa0e920a9d57b705a019428fcdc7519ad382a3c2452c47cb0958477dda6d112f803f0b0f93c1189a79dc856f653263e111a35c21d5a9ff833915f8a6aeaba65b1d4949e2c555b554",
        "32b70a9ec1ed3130313feb141828f3659af973ac42ac8c4efa89ac250a5c978c29da9d071606eafebfdbd97a53548df9b5b860c2aaef8403cf021dcec87ee0c512f5d9acbeecb66c11e5afe7",
        "13979f57af9d5e76765cd95cf685be36d3f3ea6dbadaaa9f16ee7cc741f593a2fbcd5d24b09aecb20256455e0da41ca942224b06103ad1b10267abc590ab8d90e8cda39734ab33cfabb3ac133",
        "1bb80fa134385e8fa1abb9587609f59c2bb8955056bf18460451d86cdebf0b1ae5199f138493f5016e5c22740640452511a4e3a1f3eda6aa5ed0d3ac37615e26ab80f6df22b656dcba22838c1",
    ]
    [
        "56dae1de4a1965947d689c6d0f08f04134f8c8d11cd3f93868e827df93c580bdf781ed32a38927521b638ccc4e946aefb179ebb0b0f185bd80097afe4242c7beb46ab1bac8fb3ae911a231d2",
        "c193156a8aa1aa9efc29b43c325a9bdfa0cf7f6abadcd916228702736ff7f11fc969eda6dcb3ad02a97bf7d35113f2496f64ec6810fb1136f9abac797670280e6b6b6c0f730ba76a863f636a",
        "56dae1de4a1965947d689c6d0f08f04134f8c8d11cd3f93868e827df93c580bdf781ed32a38927521b638ccc4e946aefb179ebb0b0f185bd80097afe4242c7beb46ab1bac8fb3ae911a231d2",
        "1ba6391fdf6ee662355be24507ffb171a6ff4a5bfe00ae62ee208f73841805cc8e0f0c287914e52fd5684082caeec0db6909b1397ef04eec906545386898fd7f1949493f08cf4589579c09c95",
        "1797211f860c72269af31332523e005da5d6e2fa48227319beec8955a8e3eca23c590735a275d333351d1bd7c41d5b2a52ac5b7584d9a17d8e0aa956e1c47b320ec98b946dcf3f899802b26a",
        "0",
    ]
}

compressed_set! {
    SikeP751Compressed, "SIKEp751_compressed", P751, message = 32,
    message_bits = 376, non_square = 4, is_p_odd = true, windows = [4, 3],
    combs = p751_compressed, tables = "tables/p751",
    [
        "2daa34e43b704940549a6bd34f336869e9e39594567dc5d1d11473a0905ef38a10fc52bcce8c6626db3a14473a2dabc9a0ae65635619590e3739aec257278d27a1842dcf41daab8c9dc1785e4b51bdc11212a65daaf6413e0b4b01424d5d",
        "7c5ad0c24608f54e811a18b6c2c38fb00a8f10fbc51ab3c3b016a98367cb1ce89fc125831109517f405517f588ffcb221d8683750f2d59c8d8a4a35d14ba6b894515bd7e8565cd5f779faffb24c27c9e87ffd650ef5d6b1a59d62367e02",
        "2f429823758da73cc0813c8d2a155539422cc3626f960894a5f0c80eb8162757bb4f9973b0ad3be80434d2f2274bb2b67382e963f75d095a7f4b2117d03587a0253abfece7dac3d05ef9b771d1aef9ca904cedbfe5dd06bdb9721b084f9f",
        "1ef0f6acd9206bd571762e80c1ca9a70620469cb8674dc960daa92b8dbf4356747c98cf6cf5fc3868d66a81c8770d1ff1e2464e8d16232e0f2ab97a4502523e86e45695747d7549de8dce950c871422f4ad1c910b7289d03afdf60f82f6",
        "1f0cfc5861693969f69e0bb690db3f6f7028ccb78eee62759e5494cf24dd007392d4526946db5b8561929b49996dd22b1ae8d8d7f05f9bec60f6750b56a077f5066ed3c9f67c89dbe517b99f7a175868ad6e192470e618fbed50f5eddd87",
        "15fd8097aca69ab4f1406445749e9743f4401a40e03bad039aa3e55803ac88e8d7ae9acb6068105ad134e03279151a1be24582cef06503295ceb3f278799d02e3c8ee0eb62bebfe133f8e31f83c4b4cd60937dd1d19183a7ab9f04ff9af6",
    ]
    [
        "49e719883ee7671dc6b2e480c96cf1b388893e510957a2ba76cb65916ad76751440fe9a2ed542c82b09a7e81be0697a1d7e9d6efec6619caac929bde6eb63af379df8f290bbdae3e8ece23c125e9bab87aa5f1248050da1af4f40b74b755",
        "3f9ed27341591d5dd702cce4fcb01e8732a6f6881d1364401ea13a01327a6720d92a6d062810ec2389d3042aee763284a9f0e01df8bf822799a983967e5c11a868e503d655453dd1486606b94d1bd783ba3e7f21929d05b00dde66ff39c5",
        "49e719883ee7671dc6b2e480c96cf1b388893e510957a2ba76cb65916ad76751440fe9a2ed542c82b09a7e81be0697a1d7e9d6efec6619caac929bde6eb63af379df8f290bbdae3e8ece23c125e9bab87aa5f1248050da1af4f40b74b755",
        "304702ceb5c2f0b4b99ccad5dfb666db825d662a3a34a40e79c69ceab5fc7374c1efa6f1a465f7c90cb245cd8a32bc2b560f1fe207407dd866567c6981a3ee57971afc29aabac22eb799f946b2e4287c45c180de6d62fa4ff2219900c63a",
        "193e2242dbeffd93026070f635b47345905855c22f212e26946ed8c84dfb38c592adc076400a788dee67d646270664d4bff778c484460250ae9305d89bf3832239b138d6d099ad26b99c5c83ce75c20cdb7f3fa01029ede53e4ab3b4dfd6",
        "0",
    ]
}
