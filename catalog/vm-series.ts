/**
 * The VM series that AKS knows, as of August 2026. One row a series:
 *
 *     name | quota family | sizes | memory in GiB | room for an ephemeral OS disk in GiB | traits
 *
 * - A size takes the place of `#` in the name and is its number of vCPUs, unless that follows a colon (`3:4`). `8-2` is
 *   size 8 constrained to 2 vCPUs, and has the figures of size 8.
 * - A figure is `x4` for 4 a vCPU, a plain number, or `?` when it is not known. `96=672` gives one size its own figure.
 * - The room is the largest of the cache, the temp disk and, from v6 (Lsv4 too), the NVMe disks together. AKS uses
 *   whichever fits. It is 0 for a series that cannot have an ephemeral OS disk.
 * - Traits: `arm`, `gpu`, `temp` (a temp disk), `nvme` (NVMe data disks), `enc` (encryption at host), `ultra` (ultra
 *   disks), `gen2` (generation 2 images only, as every series from v6) and the day that the series retires. Without
 *   `enc` or `no-enc` that fact is not known; the same for `ultra`.
 *
 * Names and families are from Azure/karpenter-provider-azure (Apache-2.0). vCPUs, memory, architecture, generations
 * and support for encryption and ephemeral disks are from Azure's SKU listing, by way of
 * DarrenJohns/djtools-azure-vm-sku-locator (MIT).
 * Disk sizes, ultra disks and retirements are from MicrosoftDocs/azure-compute-docs (CC BY 4.0). The disks of older
 * and GPU series are from the SKU listings in Azure/cyclecloud-scalelib, Azure/karpenter-provider-azure and
 * chrislittle/azure-vm-lifecycle-planner. `ultra` is a fact of the series: not every zone offers ultra disks.
 */
export const vmSeries = `
A#_v2        | standardAv2Family        | 1 2 4 8 | x2 | 0 | temp no-enc 2028-11-15
A#m_v2       | standardAv2Family        | 2 4 8 | x8 | 0 | temp no-enc 2028-11-15

B#ls         | standardBSFamily         | 1 | 0.5 | 30 | temp enc 2028-11-15
B#ms         | standardBSFamily         | 1 2 4 8 12 16 20 | x4 1=2 | x8 1=30 2=30 | temp enc 2028-11-15
B#s          | standardBSFamily         | 1 2 | 1=1 2=4 | 30 | temp enc 2028-11-15
B#als_v2     | standardBasv2Family      | 2 4 8 16 32 | x2 | 0 | enc
B#as_v2      | standardBasv2Family      | 2 4 8 16 32 | x4 | 0 | enc
B#ats_v2     | standardBasv2Family      | 2 | 1 | 0 | enc
B#ls_v2      | standardBsv2Family       | 2 4 8 16 32 | x2 | 0 | enc
B#pls_v2     | standardBpsv2Family      | 2 4 8 16 | x2 | 0 | arm enc
B#ps_v2      | standardBpsv2Family      | 2 4 8 16 | x4 | 0 | arm enc
B#pts_v2     | standardBpsv2Family      | 2 | 1 | 0 | arm enc
B#s_v2       | standardBsv2Family       | 2 4 8 16 32 | x4 | 0 | enc
B#ts_v2      | standardBsv2Family       | 2 | 1 | 0 | enc

D#           | standardDFamily          | 1 2 3:4 4:8 11:2 12:4 13:8 14:16 | x7 1=3.5 2=7 3=14 4=28 | 0 | temp no-enc 2028-05-01
D#_v2        | standardDv2Family        | 1 2 3:4 4:8 5:16 11:2 12:4 13:8 14:16 15:20 | x7 1=3.5 2=7 3=14 4=28 5=56 | 0 | temp no-enc no-ultra 2028-05-01
D#_v2_Promo  | standardDv2PromoFamily   | 2 3:4 4:8 5:16 11:2 12:4 13:8 14:16 | x7 2=7 3=14 4=28 5=56 | 0 | temp no-enc 2028-05-01
D#_v3        | standardDv3Family        | 2 4 8 16 32 48 64 | x4 | 0 | temp no-enc no-ultra
D#s_v3       | standardDSv3Family       | 2 4 8 16 32 48 64 | x4 | x25 | temp enc ultra
D#_v4        | standardDv4Family        | 2 4 8 16 32 48 64 | x4 | 0 | no-enc
D#a_v4       | standardDAv4Family       | 2 4 8 16 32 48 64 96 | x4 | x25 | temp enc
D#as_v4      | standardDASv4Family      | 2 4 8 16 32 48 64 96 | x4 | x25 96=1600 | temp enc ultra
D#d_v4       | standardDDv4Family       | 2 4 8 16 32 48 64 | x4 | x37.5 | temp enc
D#ds_v4      | standardDDSv4Family      | 2 4 8 16 32 48 64 | x4 | x37.5 | temp enc ultra
D#s_v4       | standardDSv4Family       | 2 4 8 16 32 48 64 | x4 | 0 | enc ultra
D#_v5        | standardDv5Family        | 2 4 8 16 32 48 64 96 | x4 | 0 | enc ultra
D#ads_v5     | standardDADSv5Family     | 2 4 8 16 32 48 64 96 | x4 | x37.5 | temp enc
D#as_v5      | standardDASv5Family      | 2 4 8 16 32 48 64 96 | x4 | 0 | enc ultra
D#d_v5       | standardDDv5Family       | 2 4 8 16 32 48 64 96 | x4 | x37.5 | temp enc
D#ds_v5      | standardDDSv5Family      | 2 4 8 16 32 48 64 96 | x4 | x37.5 | temp enc ultra
D#lds_v5     | standardDLDSv5Family     | 2 4 8 16 32 48 64 96 | x2 | x37.5 | temp enc
D#ls_v5      | standardDLSv5Family      | 2 4 8 16 32 48 64 96 | x2 | 0 | enc
D#pds_v5     | standardDPDSv5Family     | 2 4 8 16 32 48 64 | x4 64=208 | x37.5 | arm temp enc gen2
D#plds_v5    | standardDPLDSv5Family    | 2 4 8 16 32 48 64 | x2 | x37.5 | arm temp enc ultra gen2
D#pls_v5     | standardDPLSv5Family     | 2 4 8 16 32 48 64 | x2 | 0 | arm enc gen2
D#ps_v5      | standardDPSv5Family      | 2 4 8 16 32 48 64 | x4 64=208 | 0 | arm enc gen2
D#s_v5       | standardDSv5Family       | 2 4 8 16 32 48 64 96 | x4 | 0 | enc ultra
D#ads_v6     | standardDadv6Family      | 2 4 8 16 32 48 64 96 | x4 | x55 | temp enc ultra
D#alds_v6    | standardDaldv6Family     | 2 4 8 16 32 48 64 96 | x2 | x55 | temp enc
D#als_v6     | standardDalv6Family      | 2 4 8 16 32 48 64 96 | x2 | 0 | enc
D#as_v6      | standardDav6Family       | 2 4 8 16 32 48 64 96 | x4 | 0 | enc ultra
D#ds_v6      | StandardDdsv6Family      | 2 4 8 16 32 48 64 96 128 192 | x4 | x55 | temp enc ultra
D#lds_v6     | StandardDldsv6Family     | 2 4 8 16 32 48 64 96 128 | x2 | x55 | temp enc ultra
D#ls_v6      | StandardDlsv6Family      | 2 4 8 16 32 48 64 96 128 | x2 | 0 | enc
D#nds_v6     | StandardDndv6Family      | 2 4 8 16 32 48 64 96 128 | x4 | ? | temp enc
D#nlds_v6    | StandardDnldv6Family     | 2 4 8 16 32 48 64 96 128 | x2 | ? | temp enc
D#nls_v6     | StandardDnlv6Family      | 2 4 8 16 32 48 64 96 128 | x2 | 0 | enc
D#ns_v6      | StandardDnv6Family       | 2 4 8 16 32 48 64 96 128 | x4 | 0 | enc
D#pds_v6     | StandardDpdsv6Family     | 2 4 8 16 32 48 64 96 | x4 | x55 | arm temp enc ultra
D#plds_v6    | StandardDpldsv6Family    | 2 4 8 16 32 48 64 96 | x2 | x55 | arm temp enc ultra
D#pls_v6     | StandardDplsv6Family     | 2 4 8 16 32 48 64 96 | x2 | 0 | arm enc ultra
D#ps_v6      | StandardDpsv6Family      | 2 4 8 16 32 48 64 96 | x4 | 0 | arm enc ultra
D#s_v6       | StandardDsv6Family       | 2 4 8 16 32 48 64 96 128 192 | x4 | 0 | enc ultra
D#ads_v7     | StandardDadsv7Family     | 2 4 8 16 32 48 64 96 128 160 | x4 | x55 | temp enc
D#alds_v7    | StandardDaldsv7Family    | 2 4 8 16 32 48 64 96 128 160 | x2 | ? | temp enc
D#als_v7     | StandardDalsv7Family     | 2 4 8 16 32 48 64 96 128 160 | x2 | 0 | enc
D#as_v7      | StandardDasv7Family      | 2 4 8 16 32 48 64 96 128 160 | x4 | 0 | enc
D#ds_v7      | StandardDdsv7Family      | 2 4 8 16 32 48 64 96 128 192 | x4 | ? | temp enc
D#lds_v7     | StandardDldsv7Family     | 2 4 8 16 32 48 64 96 128 192 | x2 | ? | temp enc
D#ls_v7      | StandardDlsv7Family      | 2 4 8 16 32 48 64 96 128 192 | x2 | 0 | enc
D#s_v7       | StandardDsv7Family       | 2 4 8 16 32 48 64 96 128 192 | x4 | 0 | enc
DC#_v2       | standardDCSv2Family      | 8 | ? | ? | temp
DC#s_v2      | standardDCSv2Family      | 1 2 4 | ? | ? | temp
DC#ds_v3     | standardDDCSv3Family     | 1 2 4 8 16 24 32 48 | x8 | ? | temp enc gen2
DC#s_v3      | standardDCSv3Family      | 1 2 4 8 16 24 32 48 | x8 | 0 | enc gen2
DC#ads_cc_v5 | standardDCADCCV5Family   | 4 8 16 32 48 64 96 | x4 | ? | temp enc gen2
DC#ads_v5    | standardDCADSv5Family    | 2 4 8 16 32 48 64 96 | x4 | ? | temp enc
DC#as_cc_v5  | standardDCACCV5Family    | 4 8 16 32 48 64 96 | x4 | 0 | enc gen2
DC#as_v5     | standardDCASv5Family     | 2 4 8 16 32 48 64 96 | x4 | 0 | enc
DC#eds_v5    | standardDCEDV5Family     | 2 4 8 16 32 48 64 96 | ? | ? | temp
DC#es_v5     | standardDCEV5Family      | 2 4 8 16 32 48 64 96 | ? | ? |
DC#ads_v6    | standardDCadsv6Family    | 2 4 8 16 32 48 64 96 | x4 | ? | temp enc
DC#as_v6     | standardDCasv6Family     | 2 4 8 16 32 48 64 96 | x4 | 0 | enc
DC#eds_v6    | standardDCEDV6Family     | 2 4 8 16 32 48 64 96 128 | x4 | ? | temp enc
DC#es_v6     | standardDCEV6Family      | 2 4 8 16 32 48 64 96 128 | x4 | 0 | enc
DS#          | standardDSFamily         | 1 2 3:4 4:8 11:2 12:4 13:8 14:16 | x7 1=3.5 2=7 3=14 4=28 | x36 1=43 2=86 3=172 4=344 | temp enc 2028-05-01
DS#_v2       | standardDSv2Family       | 1 2 3:4 4:8 5:16 11:2 11-1:2 12:4 12-1:4 12-2:4 13:8 13-2:8 13-4:8 14:16 14-4:16 14-8:16 15:20 | x7 1=3.5 2=7 3=14 4=28 5=56 | x36 1=43 2=86 3=172 4=344 5=688 | temp enc no-ultra 2028-05-01
DS#_v2_Promo | standardDSv2PromoFamily  | 2 3:4 4:8 5:16 11:2 12:4 13:8 14:16 | x7 2=7 3=14 4=28 5=56 | x36 2=86 3=172 4=344 5=688 | temp enc 2028-05-01

E#_v3        | standardEv3Family        | 2 4 8 16 20 32 48 64 | x8 64=432 | 0 | temp no-enc
E#s_v3       | standardESv3Family       | 2 4 4-2 8 8-2 8-4 16 16-4 16-8 20 32 32-8 32-16 48 64 64-16 64-32 | x8 64=432 | x25 20=400 | temp enc ultra
E#_v4        | standardEv4Family        | 2 4 8 16 20 32 48 64 | x8 64=504 | 0 | no-enc
E#a_v4       | standardEAv4Family       | 2 4 8 16 20 32 48 64 96 | x8 96=672 | x25 | temp enc
E#as_v4      | standardEASv4Family      | 2 4 4-2 8 8-2 8-4 16 16-4 16-8 20 32 32-8 32-16 48 64 64-16 64-32 96 96-24 96-48 | x8 96=672 | x25 20=400 96=1600 | temp enc ultra
E#d_v4       | standardEDv4Family       | 2 4 8 16 20 32 48 64 | x8 64=504 | 0 | temp enc
E#ds_v4      | standardEDSv4Family      | 2 4 4-2 8 8-2 8-4 16 16-4 16-8 20 32 32-8 32-16 48 64 64-16 64-32 | x8 64=504 | x37.5 | temp enc ultra
E#ias_v4     | standardEIASv4Family     | 96 | x7 | ? | temp enc
E#ids_v4     | standardXEIDSv4Family    | 80 | 504 | ? | temp enc
E#is_v4      | standardXEISv4Family     | 80 | 504 | 0 | enc
E#s_v4       | standardESv4Family       | 2 4 4-2 8 8-2 8-4 16 16-4 16-8 20 32 32-8 32-16 48 64 64-16 64-32 | x8 64=504 | 0 | enc ultra
E#_v5        | standardEv5Family        | 2 4 8 16 20 32 48 64 96 | x8 96=672 | 0 | enc
E#ads_v5     | standardEADSv5Family     | 2 4 4-2 8 8-2 8-4 16 16-4 16-8 20 32 32-8 32-16 48 64 64-16 64-32 96 96-24 96-48 | x8 96=672 | x37.5 | temp enc
E#as_v5      | standardEASv5Family      | 2 4 4-2 8 8-2 8-4 16 16-4 16-8 20 32 32-8 32-16 48 64 64-16 64-32 96 96-24 96-48 | x8 96=672 | 0 | enc ultra
E#bds_v5     | standardEBDSv5Family     | 2 4 8 16 32 48 64 96 | x8 96=672 | x37.5 | temp enc ultra
E#bs_v5      | standardEBSv5Family      | 2 4 8 16 32 48 64 96 | x8 96=672 | 0 | enc ultra
E#d_v5       | standardEDv5Family       | 2 4 8 16 20 32 48 64 96 | x8 96=672 | x37.5 | temp enc ultra
E#ds_v5      | standardEDSv5Family      | 2 4 4-2 8 8-2 8-4 16 16-4 16-8 20 32 32-8 32-16 48 64 64-16 64-32 96 96-24 96-48 | x8 96=672 | x37.5 | temp enc ultra
E#i_v5       | standardEIv5Family       | 104 | 672 | 0 | enc
E#iads_v5    | standardEIADSv5Family    | 112 | x6 | 3800 | temp enc
E#ias_v5     | standardEIASv5Family     | 112 | x6 | 0 | enc
E#ibds_v5    | standardEIBDSv5Family    | 112 | x6 | ? | temp enc
E#ibs_v5     | standardEIBSv5Family     | 112 | x6 | 0 | enc
E#id_v5      | standardEIDv5Family      | 104 | 672 | ? | temp enc
E#ids_v5     | standardEIDSv5Family     | 104 | 672 | 3800 | temp enc
E#is_v5      | standardEISv5Family      | 104 | 672 | 0 | enc
E#pds_v5     | standardEPDSv5Family     | 2 4 8 16 20 32 | x8 32=208 | x37.5 | arm temp enc gen2
E#ps_v5      | standardEPSv5Family      | 2 4 8 16 20 32 | x8 32=208 | 0 | arm enc gen2
E#s_v5       | standardESv5Family       | 2 4 4-2 8 8-2 8-4 16 16-4 16-8 20 32 32-8 32-16 48 64 64-16 64-32 96 96-24 96-48 | x8 96=672 | 0 | enc ultra
E#ads_v6     | standardEadv6Family      | 2 4 8 16 20 32 48 64 96 96-24 96-48 | x8 96=672 | x55 | temp enc ultra
E#as_v6      | standardEav6Family       | 2 4 8 16 20 32 48 64 96 | x8 96=672 | 0 | enc ultra
E#ds_v6      | StandardEdsv6Family      | 2 4 4-2 8 8-2 8-4 16 16-4 16-8 20 32 32-8 32-16 48 64 64-16 64-32 96 96-24 96-48 128 128-32 128-64 | x8 | x55 | temp enc ultra
E#ids_v6     | StandardEdsv6Family      | 192 | 1832 | x55 | temp enc ultra
E#is_v6      | StandardEsv6Family       | 192 | 1832 | 0 | enc ultra
E#nds_v6     | StandardEndv6Family      | 2 4 8 16 32 48 64 96 128 | x8 | ? | temp enc
E#ns_v6      | StandardEnv6Family       | 2 4 8 16 32 48 64 96 128 | x8 | 0 | enc
E#pds_v6     | StandardEpdsv6Family     | 2 4 8 16 32 48 64 96 | x8 96=672 | x55 | arm temp enc ultra
E#ps_v6      | StandardEpsv6Family      | 2 4 8 16 32 48 64 96 | x8 96=672 | 0 | arm enc ultra
E#s_v6       | StandardEsv6Family       | 2 4 4-2 8 8-2 8-4 16 16-4 16-8 20 32 32-8 32-16 48 64 64-16 64-32 96 96-24 96-48 128 128-32 128-64 | x8 | 0 | enc ultra
E#ads_v7     | StandardEadsv7Family     | 2 4 4-2 8 8-2 8-4 16 16-4 16-8 32 32-8 32-16 48 64 64-16 64-32 96 96-24 96-48 128 128-32 128-64 160 | x8 | ? | temp enc
E#as_v7      | StandardEasv7Family      | 2 4 4-2 8 8-2 8-4 16 16-4 16-8 32 32-8 32-16 48 64 64-16 64-32 96 96-24 96-48 128 128-32 128-64 160 | x8 | 0 | enc
E#ds_v7      | StandardEdsv7Family      | 2 4 8 16 20 32 48 64 96 128 192 | x8 | ? | temp enc
E#s_v7       | StandardEsv7Family       | 2 4 8 16 20 32 48 64 96 128 192 | x8 | 0 | enc
EC#ads_cc_v5 | standardECADCCV5Family   | 4 8 16 20 32 48 64 96 | x8 32=192 96=672 | ? | temp enc gen2
EC#ads_v5    | standardECADSv5Family    | 2 4 8 16 20 32 48 64 96 | x8 32=192 96=672 | ? | temp enc
EC#as_cc_v5  | standardECACCV5Family    | 4 8 16 20 32 48 64 96 | x8 32=192 96=672 | 0 | enc gen2
EC#as_v5     | standardECASv5Family     | 2 4 8 16 20 32 48 64 96 | x8 32=192 96=672 | 0 | enc
EC#eds_v5    | standardECEDV5Family     | 2 4 8 16 32 48 64 128 | ? | ? | temp
EC#es_v5     | standardECEV5Family      | 2 4 8 16 32 48 64 128 | ? | ? |
EC#iads_v5   | standardECIADSv5Family   | 96 | x7 | ? | temp enc
EC#ias_v5    | standardECIASv5Family    | 96 | x7 | 0 | enc
EC#ieds_v5   | standardECIEDV5Family    | 128 | ? | ? | temp
EC#ies_v5    | standardECIEV5Family     | 128 | ? | ? |
EC#ads_v6    | standardECadsv6Family    | 2 4 8 16 32 48 64 96 | x8 96=672 | ? | temp enc
EC#as_v6     | standardECasv6Family     | 2 4 8 16 32 48 64 96 | x8 96=672 | 0 | enc
EC#eds_v6    | StandardECEDV6Family     | 2 4 8 16 32 48 64 | x8 | ? | temp enc
EC#es_v6     | StandardECEV6Family      | 2 4 8 16 32 48 64 | x8 | 0 | enc

F#           | standardFFamily          | 1 2 4 8 16 | x2 | 0 | temp no-enc 2028-11-15
F#s          | standardFSFamily         | 1 2 4 8 16 | x2 | x12 | temp enc 2028-11-15
F#s_v2       | standardFSv2Family       | 2 4 8 16 32 48 64 72 | x2 | x16 72=1520 | temp enc ultra 2028-11-15
F#als_v6     | StandardFalsv6Family     | 2 4 8 16 32 48 64 | x2 | 0 | enc ultra
F#ams_v6     | StandardFamsv6Family     | 2 4 8 16 32 48 64 | x8 | 0 | enc ultra
F#as_v6      | StandardFasv6Family      | 2 4 8 16 32 48 64 | x4 | 0 | enc
F#ads_v7     | StandardFadsv7Family     | 1 2 4 8 16 32 48 64 80 | x4 | ? | temp enc
F#alds_v7    | StandardFaldsv7Family    | 1 2 4 8 16 32 48 64 80 | x2 | ? | temp enc
F#als_v7     | StandardFalsv7Family     | 1 2 4 8 16 32 48 64 80 | x2 | 0 | enc
F#amds_v7    | StandardFamdsv7Family    | 1 2 2-1 4 4-1 4-2 8 8-2 8-4 16 16-4 16-8 32 32-8 32-16 48 64 64-16 64-32 80 | x8 | ? | temp enc
F#ams_v7     | StandardFamsv7Family     | 1 2 2-1 4 4-1 4-2 8 8-2 8-4 16 16-4 16-8 32 32-8 32-16 48 64 64-32 80 | x8 | 0 | enc
F#ams_v7     | StandardFamsv7Family     | 64-16:80 | 512 | 0 | enc
F#as_v7      | StandardFasv7Family      | 1 2 4 8 16 32 48 64 80 | x4 | 0 | enc
FX#mds       | standardFXMDVSFamily     | 4 12 24 36 48 | x21 | ? | temp enc gen2
FX#mds_v2    | StandardFXmdsv2Family    | 2 4 4-2 8 8-2 8-4 12 12-6 16 16-4 16-8 24 24-6 24-12 32 32-8 32-16 48 48-12 48-24 64 64-16 64-32 96 96-24 96-48 | x21 96=1832 | ? | temp enc gen2
FX#ms_v2     | StandardFXmsv2Family     | 2 4 4-2 8 8-2 8-4 12 12-6 16 16-4 16-8 24 24-6 24-12 32 32-8 32-16 48 48-12 48-24 64 64-16 64-32 96 96-24 96-48 | x21 96=1832 | 0 | enc gen2

G#           | standardGFamily          | 1:2 2:4 3:8 4:16 5:32 | x14 | 0 | temp no-enc 2028-11-15
GS#          | standardGSFamily         | 1:2 2:4 3:8 4:16 4-4:16 4-8:16 5:32 5-8:32 5-16:32 | x14 | x132 | temp enc 2028-11-15

HB#rs_v2     | standardHBrsv2Family     | 120 120-16 120-32 120-64 120-96 | 456 | ? | temp nvme enc ultra
HB#rs_v3     | standardHBv3Family       | 120 120-16 120-32 120-64 120-96 | 456 | ? | temp nvme enc
HB#rs_v4     | standardHBv4Family       | 176 176-24 176-48 176-96 176-144 | 768 | ? | temp nvme enc
HB#rs_v5     | standardHBv5Family       | 368 368-48 368-96 368-144 368-192 368-240 368-288 368-336 | 448 | ? | temp nvme enc gen2
HC#rs        | standardHCSFamily        | 44 44-16 44-32 | x8 | ? | temp enc ultra
HX#rs        | standardHXFamily         | 176 176-24 176-48 176-96 176-144 | x8 | ? | temp nvme enc

L#s          | standardLSFamily         | 4 8 16 32 | x8 | 4=678 8=1388 16=2807 32=5630 | temp enc 2028-05-01
L#s_v2       | standardLSv2Family       | 8 16 32 48 64 80 | x8 | x10 | temp nvme enc ultra 2028-11-15
L#as_v3      | standardLASv3Family      | 8 16 32 48 64 80 | x8 | x10 | temp nvme enc ultra
L#s_v3       | standardLSv3Family       | 8 16 32 48 64 80 | x8 | x10 | temp nvme enc ultra
L#aos_v4     | standardLaosv4Family     | 2 4 8 12 16 24 32 | x8 | ? | nvme enc gen2
L#as_v4      | standardLasv4Family      | 2 4 8 16 32 48 64 80 96 | x8 | x223.5 | nvme enc ultra gen2
L#s_v4       | standardLsv4Family       | 2 4 8 16 32 48 64 80 96 | x8 | x223.5 | nvme enc ultra gen2

M#           | standardMSFamily         | 64 128 | x16 | ? | temp enc ultra
M#ls         | standardMSFamily         | 32 64 | x8 | ? | temp enc ultra
M#m          | standardMSFamily         | 64 128 | 64=1792 128=3892 | ? | temp enc ultra
M#ms         | standardMSFamily         | 8 8-2 8-4 16 16-4 16-8 32 32-8 32-16 64 64-16 64-32 128 128-32 128-64 | 8=218.75 16=437.5 32=875 64=1792 128=3892 | ? | temp enc ultra
M#s          | standardMSFamily         | 64 128 | x16 | ? | temp enc ultra
M#ts         | standardMSFamily         | 32 | x6 | ? | temp enc ultra
M#dms_v2     | standardMDSMediumMemoryv2Family | 32 64 128 | 32=875 64=1792 128=3892 | ? | temp enc ultra gen2
M#ds_v2      | standardMDSMediumMemoryv2Family | 64 128 | x16 | ? | temp enc ultra gen2
M#idms_v2    | standardMIDSMediumMemoryv2Family | 192 | 4096 | ? | temp enc ultra gen2 2027-03-31
M#ids_v2     | standardMIDSMediumMemoryv2Family | 192 | 2048 | ? | temp enc ultra gen2 2027-03-31
M#ims_v2     | standardMISMediumMemoryv2Family | 192 | 4096 | 0 | enc ultra gen2 2027-03-31
M#is_v2      | standardMISMediumMemoryv2Family | 192 | 2048 | 0 | enc ultra gen2 2027-03-31
M#ms_v2      | standardMSMediumMemoryv2Family | 32 64 128 | 32=875 64=1792 128=3892 | 0 | enc ultra gen2
M#ms_v2      | standardMSv2Family       | 208 416 416-208 | 208=5700 416=11400 | ? | temp enc ultra gen2
M#s_10_v2    | standardMSv2Family       | 416 | 9496 | ? | temp enc ultra gen2
M#s_8_v2     | standardMSv2Family       | 416 | 7600 | ? | temp enc ultra gen2
M#s_9_v2     | standardMSv2Family       | 416 | 8568 | ? | temp enc ultra gen2
M#s_v2       | standardMSMediumMemoryv2Family | 64 128 | x16 | 0 | enc ultra gen2
M#s_v2       | standardMSv2Family       | 208 416 416-208 | 208=2850 416=5700 | ? | temp enc ultra gen2
M#bds_1_v3   | StandardMBDSMediumMemoryv3Family | 64 64-32 | 1397 | ? | temp enc ultra gen2
M#bds_2_v3   | StandardMBDSMediumMemoryv3Family | 96 96-48 | 1946 | ? | temp enc ultra gen2
M#bds_3_v3   | StandardMBDSMediumMemoryv3Family | 128 128-64 | 2794 | ? | temp enc ultra gen2
M#bds_4_v3   | StandardMBDSMediumMemoryv3Family | 176 176-88 | 3892 | ? | temp enc ultra gen2
M#bds_v3     | StandardMBDSMediumMemoryv3Family | 16 32 48 64 96 128 128-64 176 176-88 | x8 176=1536 | ? | temp enc ultra gen2
M#bs_v3      | StandardMBSMediumMemoryv3Family | 16 32 48 64 96 128 128-64 176 176-88 416 | x8 176=1536 416=3800 | 0 | enc ultra gen2
M#ds_1_v3    | standardMDSMediumMemoryv3Family | 48 96 | 974 | ? | temp enc gen2
M#ds_10_v3   | standardMDSHighMemoryv3Family | 416 | 9496 | ? | temp enc gen2
M#ds_12_v3   | standardMDSHighMemoryv3Family | 416 624 832 | 11400 | ? | temp enc gen2
M#ds_2_v3    | standardMDSMediumMemoryv3Family | 96 | 1946 | ? | temp enc gen2
M#ds_3_v3    | standardMDSMediumMemoryv3Family | 176 | 2794 | ? | temp enc gen2
M#ds_4_v3    | standardMDSMediumMemoryv3Family | 176 | 3892 | ? | temp enc gen2
M#ds_6_v3    | standardMDSHighMemoryv3Family | 416 | 5696 | ? | temp enc gen2
M#ds_8_v3    | standardMDSHighMemoryv3Family | 416 | 7600 | ? | temp enc gen2
M#ds_9_v3    | standardMDSHighMemoryv3Family | 416 | 8568 | ? | temp enc gen2
M#ds_v3      | standardMDSMediumMemoryv3Family | 12 24 | x20 | ? | temp enc gen2
M#ids_16_v3  | standardMIDSHighMemoryv3Family | 832 | 15200 | ? | temp enc gen2
M#is_16_v3   | standardMISHighMemoryv3Family | 832 | 15200 | 0 | enc gen2
M#s_1_v3     | standardMSMediumMemoryv3Family | 48 96 | 974 | 0 | enc gen2
M#s_10_v3    | standardMSHighMemoryv3Family | 416 | 9496 | 0 | enc gen2
M#s_12_v3    | standardMSHighMemoryv3Family | 416 624 832 | 11400 | 0 | enc gen2
M#s_2_v3     | standardMSMediumMemoryv3Family | 96 | 1946 | 0 | enc gen2
M#s_3_v3     | standardMSMediumMemoryv3Family | 176 | 2794 | 0 | enc gen2
M#s_4_v3     | standardMSMediumMemoryv3Family | 176 | 3892 | 0 | enc gen2
M#s_6_v3     | standardMSHighMemoryv3Family | 416 | 5696 | 0 | enc gen2
M#s_8_v3     | standardMSHighMemoryv3Family | 416 | 7600 | 0 | enc gen2
M#s_9_v3     | standardMSHighMemoryv3Family | 416 | 8568 | 0 | enc gen2
M#s_v3       | standardMSMediumMemoryv3Family | 12 24 | x20 | 0 | enc gen2

NC#as_T4_v3  | Standard NCASv3_T4 Family | 4 8 16 64 | x7 16=110 64=440 | x44 16=352 | gpu temp enc ultra
NC#rs_v3     | standardNCSv3Family      | 24 | 448 | 2948 | gpu temp enc ultra 2025-09-30
NC#s_v3      | standardNCSv3Family      | 6 12 24 | 6=112 12=224 24=448 | 6=736 12=1474 24=2948 | gpu temp enc ultra 2025-09-30
NC#ads_A10_v4 | StandardNCADSA10v4Family | 8 16 32 | x12.5 | ? | gpu temp
NC#ads_A100_v4 | StandardNCADSA100v4Family | 24 48 96 | 24=220 48=440 96=880 | 24=256 | gpu temp nvme enc ultra gen2
NC#adis_H100_v5 | StandardNCadsH100v5Family | 80 | x8 | ? | gpu temp nvme enc gen2
NC#ads_H100_v5 | StandardNCadsH100v5Family | 40 | x8 | ? | gpu temp nvme enc gen2
NC#ds_xl_RTXPRO6000BSE_v6 | StandardNCdsRTXPRO6000BSEv6XLFamily | 36 72 144 288 | 36=132 72=264 144=516 288=1032 | ? | gpu temp nvme
NC#lds_xl_RTXPRO6000BSE_v6 | StandardNCdsRTXPRO6000BSEv6XLFamily | 24 36 72 144 288 | 72 72=132 144=264 288=516 | ? | gpu temp nvme
NCC#ads_H100_v5 | StandardNCCads2023Family | 40 | x8 | ? | gpu temp enc gen2
ND#rs_v2     | standardNDSv2Family      | 40 | 672 | 2900 | gpu temp enc ultra gen2
ND#amsr_A100_v4 | standard NDAMSv4_A100Family | 96 | 1800 | 2900 | gpu temp nvme enc gen2
ND#asr_v4    | Standard NDASv4_A100 Family | 96 | 900 | 2900 | gpu temp nvme enc gen2
ND#is_MI300X_v5 | standardNDISv5MI300XFamily | 96 | 1850 | ? | gpu temp nvme
ND#isr_H100_v5 | standardNDSH100v5Family  | 96 | 1900 | ? | gpu temp nvme enc gen2
ND#isr_H200_v5 | standardNDISRH200V5Family | 96 | 1850 | ? | gpu temp nvme enc gen2
ND#isr_MI300X_v5 | standardNDISv5MI300XFamily | 96 | 1850 | ? | gpu temp nvme
ND#isr_GB300_v6 | standardNDISRGB300V6Family | 128 | 864 | ? | arm gpu temp nvme enc
ND#isr_NDR_GB200_v6 | standardNDISRGB200V6NDRFamily | 128 | 864 | ? | arm gpu temp nvme enc
NG#adms_V620_v1 | StandardNGADSV620v1Family | 32 | 176 | ? | gpu temp nvme enc
NG#ads_V620_v1 | StandardNGADSV620v1Family | 8 16 32 | x2 | ? | gpu temp nvme enc
NP#s         | standardNPSFamily        | 10 20 40 | x16.8 | ? | temp enc
NV#s_v2      | standardNVSv2Family      | 6 12 24 | 6=112 12=224 24=448 | 6=736 12=1474 24=2948 | gpu temp enc
NV#s_v3      | standardNVSv3Family      | 12 24 48 | 12=112 24=224 48=448 | 12=736 24=1474 48=2948 | gpu temp enc ultra 2026-09-30
NV#as_v4     | standardNVSv4Family      | 4 8 16 32 | x3.5 | ? | gpu temp enc ultra 2026-09-30
NV#adms_A10_v5 | StandardNVADSA10v5Family | 36 | 880 | x80 | gpu temp enc ultra
NV#adms_V710_v5 | StandardNVadsV710v5Family | 28 | ? | ? | gpu temp
NV#ads_A10_v5 | StandardNVADSA10v5Family | 6 12 18 36 72 | 6=55 12=110 18=220 36=440 72=880 | x40 6=180 12=360 | gpu temp enc ultra
NV#ads_V710_v5 | StandardNVadsV710v5Family | 4 8 12 24 | x4 12=64 24=128 | x64 | gpu temp enc gen2

PB#s         | standardPBSFamily        | 6 | 112 | 0 | temp no-enc
`;
