using System.Diagnostics;

namespace Motorpool;

/// <summary>
/// Motorpool's time, so that a key ends at the same moment here and there, whatever this machine says.
/// </summary>
internal sealed class Clock(DateTimeOffset start)
{
    readonly Stopwatch _sinceSet = Stopwatch.StartNew();
    DateTimeOffset _setTo = start;

    public DateTimeOffset Now => _setTo + _sinceSet.Elapsed;

    /// <summary>How far Motorpool is ahead of this machine.</summary>
    public TimeSpan Skew => Now - DateTimeOffset.UtcNow;

    public void Set(DateTimeOffset now)
    {
        _setTo = now;
        _sinceSet.Restart();
    }
}
