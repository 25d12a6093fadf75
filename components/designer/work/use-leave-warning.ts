export { useLeaveWarning } from "@/components/ui/use-leave-warning";
