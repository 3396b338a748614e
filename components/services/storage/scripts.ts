// The shell scripts that prepare a node's local disks. Each can run again on a node that it has prepared.

/** Local disks are found by model: on newer sizes the OS disk and the data disks are NVMe devices too. */
const FIND_LOCAL_DISKS = `set -eu
disks=""
for device in /sys/block/nvme*n1; do
  if grep -qs "Microsoft NVMe Direct Disk" "$device/device/model"; then disks="$disks \${device##*/}"; fi
done
`;

export const NVME_LINKS = "/dev/disk/local-nvme";

/** One link for each local disk, named by its serial number, since a reboot may renumber the devices. */
export const LINK_NVME_DISKS = `${FIND_LOCAL_DISKS}mkdir -p ${NVME_LINKS}
for disk in $disks; do
  ln -sfn "/dev/$disk" "${NVME_LINKS}/$(tr -cd A-Za-z0-9 < "/sys/block/$disk/device/serial")"
done
`;

const UNLESS_MOUNTED = `mkdir -p /mnt/scratch
if mountpoint -q /mnt/scratch; then exit 0; fi
`;

/** One XFS volume, striped when there are several disks. Only a device with no file system is formatted. */
const MOUNT_LOCAL_DISKS = `set --
for disk in $disks; do set -- "$@" "/dev/$disk"; done
if [ $# -eq 0 ]; then echo "This node has no local disk." >&2; exit 1; fi
volume=$1
if [ $# -gt 1 ]; then
  array=$(ls "/sys/block/\${1##*/}/holders")
  volume=/dev/\${array:-md/scratch}
  [ -n "$array" ] || mdadm --assemble "$volume" "$@" || mdadm --create "$volume" --run --level=0 --raid-devices=$# "$@"
fi
blkid "$volume" || mkfs.xfs "$volume"
mount -o noatime "$volume" /mnt/scratch
`;

export const SCRATCH_ON_NVME = FIND_LOCAL_DISKS + UNLESS_MOUNTED + MOUNT_LOCAL_DISKS;

/** Azure formats and mounts a SCSI temp disk itself. On newer sizes the temp disk is raw NVMe. */
export const SCRATCH_ON_TEMP_DISK = `${FIND_LOCAL_DISKS}${UNLESS_MOUNTED}if temp=$(findmnt -nfo TARGET /dev/disk/azure/resource-part1); then
  mkdir -p "$temp/scratch"
  mount --bind "$temp/scratch" /mnt/scratch
  exit
fi
${MOUNT_LOCAL_DISKS}`;
