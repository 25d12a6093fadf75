namespace Sandbox;

[Flags]
public enum ConVarFlags { None = 0, Saved = 1, Replicated = 2, Cheat = 4, UserInfo = 8, Hidden = 16, Protected = 64 }

[AttributeUsage(AttributeTargets.Property)]
public class ConVarAttribute(string name = null, ConVarFlags flags = default) : Attribute
{
    public string Name { get; set; } = name;
    public string Help { get; set; }
    public ConVarFlags Flags { get; set; } = flags;
}

[AttributeUsage(AttributeTargets.Method)]
public class ConCmdAttribute(string name = null, ConVarFlags flags = default) : ConVarAttribute(name, flags);
