//! The seven parameter sets. The bases are those of the SIKE specification.

use super::{Data, Limbs, ParameterSet, Version};
use sike_fp::primes::{P434, P503, P610, P751, P964};
use sike_fp::{Prime, limbs_from_hex};

/// Runs a block once for each uncompressed set, with the given name as an alias of the set.
///
/// ```
/// use sike_kem::ParameterSet;
///
/// sike_kem::for_each_set!(S => { println!("{}", S::NAME) });
/// ```
#[macro_export]
macro_rules! for_each_set {
    ($alias:ident => $body:block) => {
        $crate::for_each_set!(@each $alias $body SikeP434 SikeP503 SikeP610 SikeP751
            SikeP503Round1 SikeP751Round1 SikeP964Round1)
    };
    (@each $alias:ident $body:block $($set:ident)+) => {{$({
        type $alias = $crate::$set;
        $body;
    })+}};
}

/// As [`for_each_set!`], and then for the compressed sets if their feature is on.
#[macro_export]
macro_rules! for_each_kem_set {
    ($alias:ident => $body:block) => {{
        $crate::for_each_set!($alias => $body);
        $crate::for_each_compressed_set!($alias => $body);
    }};
}

/// As [`for_each_set!`], for the compressed sets. Without their feature there are none.
#[cfg(feature = "compressed")]
#[macro_export]
macro_rules! for_each_compressed_set {
    ($alias:ident => $body:block) => {
        $crate::for_each_set!(@each $alias $body
            SikeP434Compressed SikeP503Compressed SikeP610Compressed SikeP751Compressed)
    };
}

/// As [`for_each_set!`], for the compressed sets. Without their feature there are none.
#[cfg(not(feature = "compressed"))]
#[macro_export]
macro_rules! for_each_compressed_set {
    ($alias:ident => $body:block) => {};
}

const fn element_bytes<P: Prime>() -> usize {
    2 * P::MODULUS.bits.div_ceil(8)
}

const fn scalar_bytes<P: Prime>() -> usize {
    (P::MODULUS.bits - P::MODULUS.two_adicity - 1).div_ceil(8)
}

/// Each basis lists the real and the imaginary part of x(P), x(Q) and x(P − Q).
macro_rules! parameter_set {
    (
        $set:ident, $name:literal, $version:ident, $prime:ty, e3 = $e3:literal,
        message = $message:literal, shared_secret = $shared:literal, tables = $tables:ident,
        $([$($real:literal, $imaginary:literal,)+])+
    ) => {
        #[doc = concat!("The parameter set ", $name, ".")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $set;

        impl ParameterSet for $set {
            const NAME: &'static str = $name;
            const VERSION: Version = Version::$version;
            const E3: usize = $e3;

            type Prime = $prime;
            type PublicKeyBytes = [u8; 3 * element_bytes::<$prime>()];
            type SecretKeyBytes =
                [u8; $message + scalar_bytes::<$prime>() + 3 * element_bytes::<$prime>()];
            type SeedBytes = [u8; $message + scalar_bytes::<$prime>()];
            type CiphertextBytes = [u8; 3 * element_bytes::<$prime>() + $message];
            type SharedSecretBytes = [u8; $shared];
            type MessageBytes = [u8; $message];
            type InvariantBytes = [u8; element_bytes::<$prime>()];

            const DATA: &'static Data<Limbs<Self>> = &Data {
                bases: [$([$([limbs_from_hex($real), limbs_from_hex($imaginary)]),+]),+],
                #[cfg(feature = "tables")]
                tables: Some(&super::tables::$tables::TABLES),
                #[cfg(not(feature = "tables"))]
                tables: None,
            };
        }
    };
}

parameter_set! {
    SikeP434, "SIKEp434", Final, P434, e3 = 137,
    message = 16, shared_secret = 16, tables = p434,
    [
        "3ccfc5e1f050030363e6920a0f7a4c6c71e63de63a0e6475af621995705f7c84500cb2bb61e950e19eab8661d25c4a50ed279646cb48",
        "1ad1c1cae7840edda6d8a924520f60e573d3b9dfac6d189941cb22326d284a8816cc4249410fe80d68047d823c97d705246f869e3ea50",
        "c7461738340efcf09ce388f666eb38f7f3afd42dc0b664d9f461f31aa2edc6b4ab71bd42f4d7c058e13f64b237ef7ddd2abc0deb0c6c",
        "25de37157f50d75d320dd0682ab4a67e471586fbc2d31aa32e6957fa2b2614c4cd40a1e27283eaaf4272ae517847197432e2d61c85f5",
        "f37ab34ba0cead94f43cdc50de06ad19c67ce4928346e829cb92580da84d7c36506a2516696bbe3aeb523ad7172a6d239513c5fd2516",
        "196ca2ed06a657e90a73543f3902c208f410895b49cf84cd89be9ed6e4ee7e8df90b05f3fdb8bdfe489d1b3558e987013f9806036c5ac",
    ]
    [
        "8664865ea7d816f03b31e223c26d406a2c6cd0c3d667466056aae85895ec37368bfc009dfafcb3d97e639f65e9e45f46573b0637b7a9",
        "0",
        "12e84d7652558e694bf84c1fbdaaf99b83b4266c32ec65b10457bcaf94c63eb063681e8b1e7398c0b241c19b9665fdb9e1406da3d3846",
        "0",
        "1cd28597256d4ffe7e002e87870752a8f8a64a1cc78b5a2122074783f51b4fde90e89c48ed91a8f4a0ccbacbfa7f51a89ce518a52b76c",
        "147073290d78dd0cc8420b1188187d1a49dbfa24f26aad46b2d9bb547dbb6f63a760ecb0c2b20be52fb77bd2776c3d14bcbc404736ae4",
    ]
}

parameter_set! {
    SikeP503, "SIKEp503", Final, P503, e3 = 159,
    message = 24, shared_secret = 24, tables = p503,
    [
        "2ed31a03825fa14bc1d92c503c061d843223e611a92d7c5fbec0f2c915ee7eee73374df6a1161ea00cdcb786155e21fd38220c3772ce670bc68274b851678",
        "1ee4e4e9448fbbab4b5baef280a99b7bf86a1ce05d55bd603c3ba9d7c08fd8de7968b49a78851ffbc6d0a17cb2fa1b57f3babef87720dd9a489b5581f915d2",
        "325cf6a8e2c6183a8b9932198039a7f965ba8587b67925d08d809dbf9a69de1b621f7f134fa2dab82ff5a2615f92cc71419fffaaf86a290d604ab167616461",
        "3e7b0494c8e60a8b72308ae09ed34845b34ea0911e356b77a11872cf7feeff745d98d0624097bc1ad7cd2adf7ffc2c1aa5ba3c6684b964fa555a0715e57db1",
        "3d24cf1f347f1da54c1696442e6afc192cee5e320905e0eab3c9d3fb595ca26c154f39427a0416a9f36337354cf1e6e5aedd73df80c710026d49550ac8ce9f",
        "6869ea28e4cee05dcee8b08acd59775d03daa0dc8b094c85156c212c23c72cb2ab2d2d90d46375aa6d66e58e44f8f219431d3006fded7993f51649c029498",
    ]
    [
        "32d03fd1e99ed0cb05c0707af74617cbea5ac6b75905b4b54b1b0c2d73697840155e7b1005efb02b5d02797a8b66a5d258c76a3c9ef745cece11e9a178badf",
        "0",
        "39014a74763076675d24cf3fa28318dac75bcb04e54addc6494693f72ebb7da7dc6a3bbcd188dad5bece9d6bb4abdd05db38c5fbe52d985dcaf74422c24d53",
        "0",
        "c1465fd048ffb8bf2158ed57f0cfff0c4d5a4397c7542d722567700fdbb8b2825cab4b725764f5f528294b7f95c17d560e25660ad3d07ab011d95b2cb522",
        "288165466888be1e78db339034e2b8c7bdf0483bfa7ab943dfa05b2d1712317916690f5e713740e7c7d4838296e67357dc34e3460a95c330d5169721981758",
    ]
}

parameter_set! {
    SikeP610, "SIKEp610", Final, P610, e3 = 192,
    message = 24, shared_secret = 24, tables = p610,
    [
        "1b368bc6019b46cd802129209b3e65b98bc64a92bc4db2f9f3ac96b97a1b9c124df549b528f18beecb1666d27d47530435e84221272f3a97fb80527d8f8a359f8f1598d365744ca3070a5f26c",
        "1459685dca7112d1f6030dbc98f2c9cbb41617b6ad913e6523416ccbd8ed9c7841d97df83092b9b3f2af00d62e08dad8fa743cbcccc1782be0186a3432d3c97c37ca16873bede01f0637c1aa2",
        "25da39ec90cdfb9bc0f772cda52cb8b5a9f478d7af8dbba0aeb3e52432822dd88c38f4e3aec0746e56149f1fe89707c77f8ba4134568629724f4a8e34b06bfe5c5e66e0867ec38b283798b8a",
        "2250e1959256ae502428338cb4715399551aec78d8935b2dc73fcdcfbdb1a0118a2d3ef03489ba6f637b1c7fee7e5f31340a1a537b76b5b736b4cdd284918918e8c986fc02741fb8c98f0a0ed",
        "1b36a006d05f9e370d5078cca54a16845b2bff737c865368707c0dbbe9f5a62a9b9c79adf11932a9fa4806210e25c92db019cc146706dfbc7fa2638ecc4343c1e390426faa7f2f07fda163fb5",
        "183c9abf2297ca69699357f58fed92553436bbeba2c3600d89522e7009d19ea5d6c18cff993aa3aa33923ed93592b0637ed0b33adf12388ae912bc4ae4749e2df3c3292994dcf37747518a992",
    ]
    [
        "1587822e647707ed4313d3be6a811a694fb201561111838a0816bfb5dec625d23772de48a26d78c04eeb26ca4a571c67ce4dc4c620282876b2f2fc2633ca548c3ab0c45cc991417a56f7fefeb",
        "0",
        "14e647cb19b7eaaac640a9c26b9c26db7deda8fc9399f4f8ce620d2b2200480f4338755ae16d0e090f15ea1882166836a478c6e161c938e4eb8c2dd779b45ffdd17dcdf158af48de126b3a047",
        "0",
        "1db73bc2de666d24e59af5e23b79251ba0d189629ef87e56c38778a448face312d08edfb876c3fd45ecf3746d96e2cadbba08b1a206c47ddd93137059e34c90e2e42e10f30f6e5f52ded74222",
        "1b2c30180daf5d91871555ce8efec76a4d521f877b754311228c7180a3e2318b4e7a00341ff99f34e35bf7a1053ca76fd77c0afae38e2091862ab4f1dd4c8d9c83de37acba6646edb4c238b48",
    ]
}

parameter_set! {
    SikeP751, "SIKEp751", Final, P751, e3 = 239,
    message = 32, shared_secret = 32, tables = p751,
    [
        "4514f8cc94b140f24874f8b87281fa6004ca5b3637c68ac0c0bdb29838051f385fbbcc300bbb24bfbbf6710d7dc8b29acb81e429bd1bd5629ad0ecad7c90622f6bb801d0337ee6bc78a7f12fdcb09decfae8bfd643c89c3bac1d87f8b6fa",
        "158abf500b5914b3a96ced5fdb37d6dd925f2d6e4f7fea3cc16e1085754077737ea6f8cc74938d971da289dcf2435bcac1897d2627693f9bb167dc01be34ac494c60b8a0f65a28d7a31ea0d54640653a8099ce5a84e4f0168d818af02041",
        "1723d2bfa01a78bf4e39e3a333f8a7e0b415a17f208d3419e7591d59d8abdb7ee6d2b2dfcb21ac29a40f837983c0f057fd041ad93237704f1597d87f074f682961a38b5489d1019924f8a0ef5e4f1b2e64a7ba536e219f5090f76276290e",
        "2569d7eafb6c60b244ef49e05b5e23f73c4f44169a7e02405e90ceb680cb0756054ac0e3dce95e2950334262cc973235c2f87d89500bcd465b078bd0debdf322a2f86aedfdcfee65c09377efba0c5384dd837bedb710209fbc8ddb8c35c7",
        "6066e07f3c0d964e8bc963519fac8397df477aea9a067f3be343bc53c883af29ccf008e5a30719a29357a8c33eb3600cd078af1c40ed5792763a4d213ebde44cc623195c387e0201e7231c529a15af5ab743ee9e7c9c37af3051167525bb",
        "50e30c2c06494249bc4a144eb5f31212bd05a2af0cb3064c322fc3604fc5f5fe3a08fb3a02b05a48557e15c992254ffc8910b72b8e1328b4893cdcfbfc003878881ce390d909e39f83c5006e0ae979587775443483d13c65b107fada5165",
    ]
    [
        "605d4697a245c394b98024a5554746dc12ff56d0c6f15d2f48123b6d9c498eee98e8f7cd6e216e2f1ff7ce0c969cca29caa2faa57174ef985ac0a504260018760e9fdf67467e20c13982ff5b49b8beab05f6023af873f827400e453432fe",
        "0",
        "5bf9544781803cbd7e0ea8b96d934c5cbca970f9cc327a0a7e4dad931ec29baa8a854b8a9fde5409af96c5426fa375d99c68e9ae714172d7f04502d45307fa4839f39a28338bbafd54a461a535408367d5132e6aa0d3da6973360f8cd0f1",
        "0",
        "55e5124a05d4809585f67fe9ea1f02a06cd411f38588bb631bf789c3f98d1c3325843bb53d9b011d8bd1f682c0e4d8a5e723364364e40dad1b7a476716ac7d1ba705ccdd680bfd4fe4739cc21a9a59ed544b82566bf633e8950186a79fe3",
        "5ac57eafd6cc7569e8b53a148721953262c5b404c143380adcc184b6c21f0cafe095b7e9c79ca88791f9a72f1b2f3121829b2622515b694a16875ed637f421b539e66f2fef1ce8dcefc8aea608055e9c44077266ab64611bf851ba06c821",
    ]
}

parameter_set! {
    SikeP503Round1, "SIKEp503_round1", Round1, P503, e3 = 159,
    message = 24, shared_secret = 16, tables = p503_round1,
    [
        "1f6d52a7563bb9356b98a116a0ca9775dbb7382eb29e24e45299d8939959eaeeb47ff3113f60882d12103e4b8b8cd2b97da14657ae8c128be82209d2ddfca9",
        "2d44c3fad24e4cbddc8a2d9de336a92a9912ee6d09e2dd5c33ab26d60a268ac91f38e1af4c2d5bfa2b87dd55c8ca6019c6b0c08ed92b5aeb6c65a8e06e53e9",
        "97453912e12f3daf32eeffd618bd93d3bbbf399137bd39858cadefae382e42d6e60a62fd62417ad61a14b60db26125273ec980981325d86e55c45e3bb46b1",
        "0",
        "173775ecbec79c78fd1ed5fe36075aace1f53f8ffb97d2a7e80dfc2875e77ec72d1d4a99e13353ec9d147badd96126948a72b30bdd7cebad7b54f8ddb5cd06",
        "2eaa224ddda149bbbb9089d2b2c471d068eca203465ce97dbc1c8ed0ebb0ff90e4fbe7e266bba99cbae051797b4d35d28e36c1b1cb994aeeed1cb59fe5015",
    ]
    [
        "21b7098b640a01d88708b729837e870cff9df6d4df86d86a7409f41156cb5f7b8514822730940c9b51e0d9821b0a67dd7ed98b9793685fa2e22d6d89d66a4e",
        "2f37f575bebbc33851f75b7ab5d89fc3f07e4df3cc52349804b8d17a17000a42fc6c5734b9fcfde669730f3e8569ceb53821d3e8012f7f391f57364f402909",
        "1e7d6ebceec9cfc47779affd696a88a971cdf3ec61e009df55caf4b6e01903b2cd1a12089c2ece106bdf745894c14d7e39b6997f70023e0a23b4b3787ef08f",
        "0",
        "d4818d120a24abf48db51d129e6b1f24f4bbb2c16facc0c8c06323eeec2fa5b5e887e17226417b1907310bfe6784fdebbac8c2a9abbe753f52259a7b7d70e",
        "19e75f0f03312d22cbbf153747525d89e5155babb8bf0c130cb567ca532f69aaf57ea7682b9957021d90414433abbeedc233e9082185781c16724c8c356777",
    ]
}

parameter_set! {
    SikeP751Round1, "SIKEp751_round1", Round1, P751, e3 = 239,
    message = 32, shared_secret = 24, tables = p751_round1,
    [
        "54921c31f0dc9531cb890fc5ec66df2e7f0d55761363c6e375da69b0682cabe5c0fffcbe6e1ad46563f042fa06b9f207fcf3cdd2673652828ff50c3f7b755c0be072950d16ca747c146775c0267a401ffc738b03a49e9a36b39572afb363",
        "28849bc0d81e01993137a5b63d6e633c4e97ab4ff118ccf63dfe623092ac86b6d4a9b751797cba1a177500e9eb5af7852b7df02c334844d652efc4729178a1dbad8ca47bb7e757c6d43b799811a63bebe649c18101f03ad752cdcd73bf66",
        "3e82027a38e9429c8d36ff46bcc93fa23f89f6be06d2b1317ad90438621783fdb7a4ad3e83e86cae096d5db822c98e561e008fa0e3f3b9ac2f40c56d6fa4a58a20449af1f1335661d14ab7347693632646086ce3acd54b0346f5cce233e9",
        "0",
        "22a0b5a35a2b0c56135a7cec5cfb97964a7c6226fe909f374362a8eca3ab14a1b7b0c87ac875dce5888d83b623bf0011a4ac138f62ef6b2d2d84f636548a9f920f238336e5a36e45e4055940e3c94385b8fc5374396432eef2ae178cefdd",
        "f9c4afcda809c3358b096b250c69b20310fdf2ef631711aa4efec49a4e76483f320b793f2ebc63365eed14aa3f6ea33feb56796f011ba6c6dfb4d0a00aac4d2786646d914ad026cbb4a592ec74b5485372e51382d44528dd491b83d9547",
    ]
    [
        "5fd1a3c4dd0f630974196fed3519152bc7098b9e2b121eca46bd10a5cc9f4bcc6c689b8e4c063b3798075fcee6edaa9eb108b3cd00495cf04dd8ce4a08fbe685a127d40e45f4cf45098a578deb44368699394c43bfc9bc5e00052f78e8d",
        "2b88a03360b3389547732c9140c05dea6516881fe108211be887cc43fcb80c06a1d86ff5457d3bb7db936394ec33821aa39333a60af84b537974cfa0ba8287d699d2bf79ba559026c64a6ed610501d2357c10b9a6c8f837424922275acbf",
        "2f1d80ef06ef960a01ab8ff409a2f8d5bce859ed725de145fe2d525160e0a3ad8e17b9f9238cd5e69cf26df237429bd3778659023b9ecb610e30288a7770d3785aaaa4d646c576aecb94b919aeedd9e1df566c1d26d376ed2325dcc93103",
        "0",
        "77b3bb69009428a327d43ca60169715f547454f88cd017b32df58a7252c2b3c3d00d52ccd3133d54041d8bcaea291f2057202328712cd395575cd7ccd3ce70c0a1ebf633ba946559458878f41f9fdd1727e2c31125b2fe5b71306704829",
        "6d91393a57dbf47fd6dcf841f17ecd719cae1d33c6832a75b0f168855bcc38d2a4792dff9bc86deaca10b1aa808d539b167d73bba32168687fa3f85ae93a1adde5bd1fd5b681dcc6c34454d4496976c22d80c95e42b12576fc0fb4074b9f",
    ]
}

parameter_set! {
    SikeP964Round1, "SIKEp964_round1", Round1, P964, e3 = 301,
    message = 40, shared_secret = 32, tables = p964_round1,
    [
        "6ed767e2804975d8180368fb9a72ce64e838a54974865bff1a86aef07d6171a8a4df351f1d4c94aaf82bd6ebd396f334248282f5073178ab57b906bef89a2a152a10d04a5b20a0fff96b0b48f0599fc9bd2ad52e081bb7fea7b5e8bf4c3b0ab130731f4c5a974cfa5ad6781217a20f9ecd30691d9d1941d03",
        "3fe63fbdca589518a3da694ecc8b659346693c45bd8ac86b6f0c778cf290c9f429163fef64afad182ade1b0c4dfc8cf29c35455c7ba69c22559f2e0d420ae05bb0ae3adc09a4a0af28ce1a1c5931710337aa68884efccd60ac76fd3f17ed50205305509e05955f60d5008d788b83f5fa457fd79ecdc7179d1",
        "1cd5aeb4e02dbe2ceb712a45eed7720d3ea94116f1e45c834fdff3a867bbb267bf8f5f9b19c369f7afe141b85d591243e7310b6d02e78db888615254df178c1f75f2bdaf703e83bb97dbcdc3dfdb60ba385ec8f42d4ad150521eca6ec4d3086a7783698a71544e10a45ea605e1b86a8947f14fa2e03845dae",
        "0",
        "844f024b8d993b66048c9da7f1724ae2e4c6162f84804fe3fe290fbeb5abf7df25c39512177c8e4a47a35f8ecd037b699e34f58ef675ae188a1537838a4ddba69fc7bc3facb7e3815f3031244af1bcce195af45b42a587ee87a00bf2da1e972d8d662f4dc5ec1cdb103d9eed2215d4dd7480049858925a63a",
        "735f06b9766b69ff917835eadc539a00ffc186ed25947f701fda7edeaf517039f9b0da1721fdae9784838c75b46a452dc902ec8dd1f4625643b42c596c2cf04045a7aa8043f07c9a9f82611d202f06834512a3803ef64650e5309163f25ccc336cc8527649e340f59cddfb51b24d1c02e8cb2653e7a05b709",
    ]
    [
        "4fe46f0b009171c870fe840b7fd0c3f1493813cd125c2191c9fa4bde40941a603124f1b81bbfbebfdac06f80807562639fc61a57962ae6e6b7ee793cf7b359746feb0da110d704681f83ef6b440dc5dedd2a4247149d0a44c452ed374a394319a8888a2a09cc4a0f35a07aa3d248cf7803e77ead2a4bea308",
        "6dd4fc1768e1adee54dc4e41cfaa7b8104644dd690616d374a9139013fd847c2cd11ba6ca4c4fc26a63fe198b666b7912fbf889e991cf4b903651f4414cd4aa50bc02ce2ec986a7bfc1a8d364f93410ade3b959ff1f036f36ef3aff88d28db5008276c3402158adb4a44baeced2af6503093fd8b6a58ec136",
        "381dbcab1ee7a4ca3192cda853f4e0f426522eb9d3277421c29d73cc4f70befe7009767c4ae4516003b237223422c0e752acd9d8fce07263d2c1d101308c0b97edb8d4a8c53c2064b05df9a61e8216ca1ffac55f4ca04397252704945c27136a056f6b5cf8838b7f652bc16c1392b559736caf63bf0058a53",
        "0",
        "7de290085ebbdc801a1d6292d1f2e89ff463669ed2f5f6c02b8010a75245c4d3984002821b8a243c756512a5fc1fc0867a84583d76b0404e7e73ceb7071e2ae3bf43bfb77a87bc98fdf888e285cd4a3c94e4d1795009e41edb8a3ad8f81321138e4a87b69416aeff094e541f48681863bad30fb2f32ea019a",
        "7a2a2dfa4fb56733660accb80308a4482b1a46d3b9bb20313f164cc809a3a6b4d2fbc43574994354dc06d409f9f647e82f4f05d6c5a70e340df4b95559787f82ead7f7295590fdcd9d54b8001094dc80929ef4c5abb8e388a53aa0bd388d890b5980f1fd19404025b582c640ddfda1bdf46d370464a812732",
    ]
}
